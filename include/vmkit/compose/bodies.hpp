#pragma once

// Every .ipp file of the kit, for programs that do not link vmkit::precompiled. `./dev format` writes this list.

#ifndef VMKIT_SEPARATE_COMPILATION
#include <vmkit/classfile/class_file.ipp>
#include <vmkit/classfile/descriptor.ipp>
#include <vmkit/classfile/names.ipp>
#include <vmkit/classfile/null_pointer_message.ipp>
#include <vmkit/classfile/reader.ipp>
#include <vmkit/classfile/verifier.ipp>
#include <vmkit/heap/context.ipp>
#include <vmkit/heap/growth.ipp>
#include <vmkit/heap/journal.ipp>
#include <vmkit/jdk/boxing.ipp>
#include <vmkit/jdk/builtins/array_copy.ipp>
#include <vmkit/jdk/builtins/library_loops.ipp>
#include <vmkit/jdk/builtins/object.ipp>
#include <vmkit/jdk/builtins/services.ipp>
#include <vmkit/jdk/builtins/unsafe.ipp>
#include <vmkit/jdk/command_line.ipp>
#include <vmkit/jdk/installation.ipp>
#include <vmkit/jdk/invoke/linking.ipp>
#include <vmkit/jdk/invoke/member_name.ipp>
#include <vmkit/jdk/invoke/member_resolution.ipp>
#include <vmkit/jdk/invoke/natives.ipp>
#include <vmkit/jdk/reflection/annotations.ipp>
#include <vmkit/jdk/reflection/arrays.ipp>
#include <vmkit/jdk/reflection/invocation.ipp>
#include <vmkit/jdk/reflection/members.ipp>
#include <vmkit/jdk/system_properties.ipp>
#include <vmkit/runtime/handles.ipp>
#include <vmkit/runtime/monitor_table.ipp>
#include <vmkit/runtime/monitors.ipp>
#include <vmkit/runtime/safepoint.ipp>
#include <vmkit/runtime/thread.ipp>
#include <vmkit/runtime/thread_registry.ipp>
#include <vmkit/runtime/threads/identity_hash.ipp>
#include <vmkit/runtime/world.ipp>
#include <vmkit/support/machine_resources.ipp>
#endif
