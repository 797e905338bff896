#pragma once

#include <algorithm>
#include <stdexcept>

#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/compile_control.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk {
namespace compile_control {

/// Attaches the calling thread for as long as it lives, unless that is attached already.
class attachment {
public:
    explicit attachment(runtime& vm) : self_{thread::current()}, was_attached_{self_ != nullptr} {
        if (lifecycle_of(vm).stage.load() != life_stage::running) {
            throw std::runtime_error{"The Java VM has been shut down"};
        }
        if (!was_attached_) self_ = attach_thread(vm, {.name = "vmkit host", .is_daemon = true});
        if (self_ == nullptr) throw std::runtime_error{"Not enough memory to attach this thread to the Java VM"};
    }
    attachment(const attachment&) = delete;
    attachment& operator=(const attachment&) = delete;
    ~attachment() {
        if (!was_attached_) detach_thread(*self_);
    }

    thread& self() const { return *self_; }

private:
    thread* self_;
    bool was_attached_;
};

inline method& only_method(java_class& type, const method_name& named) {
    const std::string name = modified_utf8::from_utf8(named.name);
    const std::string descriptor = modified_utf8::from_utf8(named.descriptor);
    std::vector<method*> found;
    std::string overloads;
    for (method& each : type.methods) {
        if (each.name() != name) continue;
        overloads +=
            formatted("{}{}", overloads.empty() ? "; it has " : ", ", modified_utf8::to_utf8(each.descriptor()));
        if (descriptor.empty() || each.descriptor() == descriptor) found.push_back(&each);
    }
    if (found.size() != 1) {
        const char* const fault = found.empty() ? " declares no method " : " needs a descriptor for its method ";
        throw std::invalid_argument{
            formatted("{}{}{}{}{}", named.class_name, fault, named.name, named.descriptor, overloads)};
    }
    if (found[0]->is_abstract())
        throw std::invalid_argument{formatted("{}.{} is abstract", named.class_name, named.name)};
    return *found[0];
}

inline method& prepared_method(thread& self, const method_name& named) {
    std::string class_name = modified_utf8::from_utf8(named.class_name);
    std::ranges::replace(class_name, '.', '/');
    try {
        const value finder =
            call_static(self, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
        method& found = only_method(load_class(self, loader_of(self, finder.reference()), class_name), named);
        interpreter::prepare_method(self, found);
        return found;
    } catch (const java_exception&) {
        throw std::invalid_argument{
            formatted("Could not load class {}: {}", named.class_name, class_of(take_exception(self)).external_name())};
    }
}

inline bool with_method(runtime& vm, const method_name& named, function_ref<bool(thread&, method&)> act) {
    const attachment attached{vm};
    const running_scope running{attached.self()};
    try {
        return act(attached.self(), prepared_method(attached.self(), named));
    } catch (const std::bad_alloc&) {
        throw std::runtime_error{formatted("Not enough memory for {}.{}", named.class_name, named.name)};
    }
}

}  // namespace compile_control

VMKIT_DECL bool compile_method(runtime& vm, const method_name& named) {
    return compile_control::with_method(
        vm, named, [](thread& self, method& found) { return self.vm.code->compile_now(self, found); });
}

VMKIT_DECL bool revert_method(runtime& vm, const method_name& named) {
    return compile_control::with_method(vm, named,
                                        [](thread& self, method& found) { return self.vm.code->revert(found); });
}

}  // namespace vmkit::jdk
