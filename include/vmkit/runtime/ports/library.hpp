#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/runtime/ports/method_hints.hpp>
#include <vmkit/runtime/value.hpp>

namespace vmkit {

class continuation;

namespace code {
class assembler;
}

/// A method that the VM implements in C++, with no JNI transition. `arguments` start with the receiver. They lie in the
/// method's own frame, so collections update them. It may throw.
using builtin = value (*)(thread& self, value* arguments);

/// Writes the register code that takes the place of a method's own.
using intrinsic = void (*)(code::assembler& body);

/// At most one is set. With neither, a method runs its bytecode or, if native, goes through JNI.
struct method_substitute {
    builtin function = nullptr;
    intrinsic instructions = nullptr;
};

/// A field that the VM adds to a class of the library, unseen by reflection.
struct injected_field {
    std::string_view name;
    std::string_view descriptor;
};

struct boot_class_bytes {
    std::vector<std::uint8_t> bytes;
    std::string source;
};

/// A linked invokedynamic or signature-polymorphic call: a static method that takes `appendix` after the site's own
/// arguments. `keep_alive` holds the class of that method.
struct linked_call {
    method* target;
    object* appendix;
    object* keep_alive;
};

/// How the tiers get from a method handle to a method.
struct method_handle_fields {
    std::uint32_t form = 0;
    std::uint32_t form_entry = 0;
    /// In a MemberName, 32 bits each: the address of its method, and of its selector or else 0.
    std::uint32_t member_method = 0;
    std::uint32_t member_selector = 0;
};

/// The values of java.lang.Thread.threadStatus.
enum class thread_status : std::uint16_t {
    runnable = 5,
    sleeping = 0xE1,
    waiting = 0x191,
    timed_waiting = 0x1A1,
    parked = 0x291,
    timed_parked = 0x2A1,
    blocked = 0x401,
    terminated = 2,
};

/// What the runtime needs of the Java class library. Whatever depends on the JDK's release is behind this.
class library {
public:
    library() = default;
    library(const library&) = delete;
    library& operator=(const library&) = delete;
    virtual ~library() = default;

    // Classes.

    /// Returns whether the boot loader has the class.
    virtual bool read_boot_class(thread& self, std::string_view name, boot_class_bytes& found) = 0;
    /// Offers a class file to the agents that transform them. Empty if none changes it.
    virtual std::vector<std::uint8_t> transform_class(thread& self, loader& defining, std::string_view name,
                                                      object* protection_domain,
                                                      std::span<const std::uint8_t> bytes) = 0;
    /// Asks a loader written in Java. Null if it answers null.
    virtual java_class* load_with(thread& self, loader& asked, std::string_view name) = 0;
    virtual std::span<const injected_field> injected_fields(std::string_view boot_class_name) const = 0;
    /// Hears that a boot class has its field offsets. `injected` is in the order of `injected_fields`.
    virtual void boot_class_laid_out(java_class& type, std::span<const field> injected) = 0;
    /// Makes the mirror and stores it in the class's `mirror_cell`.
    virtual void create_mirror(thread& self, java_class& type, object* protection_domain, object* class_data) = 0;
    /// Tells a loader written in Java of a class that it has defined.
    virtual void class_defined(thread& self, java_class& type) = 0;
    /// Null if the class has none. Never collects.
    virtual object* protection_domain_of(thread& self, const java_class& type) = 0;
    /// Throws if a security manager forbids code of that domain, which may be null, a class that `initiating` gave.
    virtual void check_package_access(thread& self, loader& initiating, const java_class& type,
                                      object* protection_domain) = 0;
    /// Verifies a class that has no usable stack maps, by type inference.
    virtual void verify_by_inference(thread& self, java_class& type) = 0;

    // Objects.

    virtual object* intern_string(thread& self, std::string_view modified_utf8) = 0;
    /// An empty message is a null one.
    virtual object* new_throwable(thread& self, java_class& type, std::string_view message, object* cause) = 0;
    /// Neither runs Java code; the first works on a full heap, the second on a full stack.
    virtual object* out_of_memory_error(thread& self, std::string_view resource) = 0;
    virtual object* stack_overflow_error(thread& self) = 0;
    virtual void register_finalizer(thread& self, object* instance) = 0;

    // Methods.

    virtual method_substitute substitute_for(const method& target) const = 0;
    /// Binds a native method if need be, and calls it through JNI. `arguments` are as a builtin's.
    virtual value call_native(thread& self, method& target, value* arguments) = 0;

    // For optimising compilers. None of these collects, and only the last needs a running thread.

    virtual method_hints hints_of(const method& asked) const = 0;
    virtual field_constancy constancy_of(const field& asked) const = 0;
    virtual java_class& class_of_mirror(const object* mirror) const = 0;

    // java.lang.invoke. Each takes the index of the entry in the pool of `from`.

    virtual object* link_method_type(thread& self, java_class& from, std::uint16_t index) = 0;
    virtual object* link_method_handle(thread& self, java_class& from, std::uint16_t index) = 0;
    /// Unboxed if its type is primitive.
    virtual value link_dynamic_constant(thread& self, java_class& from, std::uint16_t index) = 0;
    virtual linked_call link_call_site(thread& self, java_class& from, std::uint16_t index) = 0;
    virtual linked_call link_polymorphic_call(thread& self, java_class& from, std::uint16_t index) = 0;
    virtual method_handle_fields method_handle_layout() const = 0;

    // Threads. None of these collects.

    virtual void set_thread_status(thread& self, thread_status status) = 0;
    virtual bool is_interrupted(thread& self, bool clear) = 0;

    /// Unwinds the frames of a continuation that is being destroyed, on any OS thread. May collect.
    virtual void abandon(continuation& suspended) noexcept = 0;

    // Collections: the library's part of `heap_host`.

    virtual void visit_roots(root_visitor visit) = 0;
    virtual void sweep_weak_roots(root_scope scope, address_range young, survivor_lookup survivor) = 0;
    /// Of the classes that a ClassLoader defines, or of the one that a mirror stands for. Null if there is none yet.
    virtual class_owner* owner_held_by(const object* holder) const = 0;
    virtual reference_fields reference_layout() const = 0;
    /// Sets SoftReference's clock.
    virtual void set_soft_reference_clock(std::int64_t milliseconds) = 0;
};

}  // namespace vmkit
