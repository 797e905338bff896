#pragma once

namespace vmkit {

class class_owner;
class heap_interface;
class library;
class loader;
class runtime;
class thread;
struct field;
struct frame;
struct interface_selector;
struct java_class;
struct method;
struct object;
struct object_shape;
struct package;

}  // namespace vmkit
