#pragma once

#include <type_traits>

#include <vmkit/embed/errors.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/ports/embedder.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::embed {

/// The scope under every operation of the typed interface. It attaches the calling OS thread if need be, as a daemon
/// that detaches when the thread ends, and has it running: so it may hold plain object pointers, and must not block.
/// It nests. Throws closed_error.
class entry {
public:
    explicit entry(runtime& vm)
        : self_{attached_thread(vm)}, was_safe_{self_.state.load(std::memory_order_relaxed) == thread_state::safe} {
        if (was_safe_) vm.embedded->crossings.become_running(self_);
        ++self_.host_calls;
    }
    entry(const entry&) = delete;
    entry& operator=(const entry&) = delete;
    ~entry() {
        --self_.host_calls;
        if (was_safe_) become_safe(self_);
    }

    thread& self() const { return self_; }
    operator thread&() const { return self_; }

    /// Java code may swallow a cancellation or an exit, so this follows whatever has run some.
    void require_not_cancelled() const {
        if (self_.is_cancelling.load(std::memory_order_relaxed)) [[unlikely]] {
            throw_if_cancelled(self_);
        }
    }

private:
    static thread& attached_thread(runtime& vm);

    thread& self_;
    bool was_safe_;
};

/// Within an entry, surrounds the program's own code, which may block. Objects may move meanwhile.
class host_scope {
public:
    explicit host_scope(thread& self) : self_{self} { become_safe(self); }
    host_scope(const host_scope&) = delete;
    host_scope& operator=(const host_scope&) = delete;
    ~host_scope() { self_.vm.embedded->crossings.become_running(self_); }

private:
    thread& self_;
};

/// Runs `operation(self)` within an entry, and turns what Java throws into its C++ form.
template <class Operation>
decltype(auto) enter(runtime& vm, const Operation& operation) {
    const entry inside{vm};
    try {
        if constexpr (std::is_void_v<decltype(operation(inside.self()))>) {
            operation(inside.self());
            inside.require_not_cancelled();
        } else {
            decltype(auto) result = operation(inside.self());
            inside.require_not_cancelled();
            return result;
        }
    } catch (const java_exception&) {
        rethrow_in_cpp(inside);
    } catch (...) {
        inside.require_not_cancelled();
        throw;
    }
}

}  // namespace vmkit::embed
