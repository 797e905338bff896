#pragma once

#include <type_traits>

#include <vmkit/embed/errors.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/safepoint.hpp>

namespace vmkit::embed {

/// The scope under every operation of the typed interface. It attaches the calling OS thread if need be, as a daemon
/// that detaches when the thread ends, and has it running: so it may hold plain object pointers, and must not block.
/// It nests. Throws closed_error.
class entry {
public:
    explicit entry(runtime& vm) : self_{attached_thread(vm)}, running_{self_} { ++self_.host_calls; }
    entry(const entry&) = delete;
    entry& operator=(const entry&) = delete;
    ~entry() { --self_.host_calls; }

    thread& self() const { return self_; }
    operator thread&() const { return self_; }

    /// Java code may swallow a stop or an exit, so this follows whatever has run some.
    void require_unstopped() const {
        if (self_.is_stopping.load(std::memory_order_relaxed)) [[unlikely]] {
            throw_if_stopped(self_);
        }
    }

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
        if constexpr (std::is_void_v<decltype(operation(inside.self()))>) {
            operation(inside.self());
            inside.require_unstopped();
        } else {
            decltype(auto) result = operation(inside.self());
            inside.require_unstopped();
            return result;
        }
    } catch (const java_exception&) {
        rethrow_in_cpp(inside);
    } catch (...) {
        inside.require_unstopped();
        throw;
    }
}

}  // namespace vmkit::embed
