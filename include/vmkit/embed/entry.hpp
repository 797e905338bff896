#pragma once

#include <vmkit/embed/errors.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/safepoint.hpp>

namespace vmkit::embed {

/// The scope under every operation of the typed interface. It attaches the calling OS thread if need be, as a daemon
/// that detaches when the thread ends, and has it running: so it may hold plain object pointers, and must not block.
/// It nests. Throws closed_error.
class entry {
public:
    explicit entry(runtime& vm) : self_{attached_thread(vm)}, running_{self_} {}

    thread& self() const { return self_; }
    operator thread&() const { return self_; }

private:
    static thread& attached_thread(runtime& vm);

    thread& self_;
    running_scope running_;
};

/// Runs `operation(self)` within an entry, and turns what Java throws into its C++ form.
template <class Operation>
decltype(auto) enter(runtime& vm, const Operation& operation) {
    const entry inside{vm};
    try {
        return operation(inside.self());
    } catch (const java_exception&) {
        rethrow_in_cpp(inside);
    }
}

}  // namespace vmkit::embed
