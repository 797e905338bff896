#pragma once

#include <memory>
#include <optional>
#include <utility>

#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/coroutines/async_call.hpp>
#include <vmkit/embed/limits.hpp>
#include <vmkit/jdk/threads/abandonment.hpp>
#include <vmkit/jdk/threads/own_thread.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/continuations/continuation.hpp>

namespace vmkit::embed::detail {

/// The Java side of an awaited call. One thread at a time has it.
class java_side {
public:
    java_side(runtime& vm, prepared_call call) : frames{vm}, vm_{vm}, call_{std::move(call)} {
        enter(vm, [&](thread& self) { jdk::give_own_thread(self, frames, "awaited call"); });
    }
    java_side(const java_side&) = delete;
    java_side& operator=(const java_side&) = delete;
    ~java_side() {
        if (awaited) awaited->forsake();
        if (frames.state() != continuation::stage::suspended) return;
        try {
            jdk::abandon(entry{vm_}, frames);
        } catch (const error&) {
            return;  // The VM has closed, or has no memory left.
        }
    }

    /// Runs until the call suspends or ends, and gives the result in that case.
    std::optional<kept_value> advance() {
        // Not `enter`: it would report a cancellation that came just after a suspension, before the frames unwind.
        const entry inside{vm_};
        const running_here marked{*this};
        try {
            std::optional<kept_value> result = call_ ? start(inside) : resume(inside);
            while (!result && pending_cancellation(inside) != nullptr) result = resume(inside);
            if (result) inside.require_not_cancelled();
            return result;
        } catch (const java_exception&) {
            rethrow_in_cpp(inside);
        }
    }

    /// The same, and `token` cancels the call, even if its stop was requested earlier.
    std::optional<kept_value> advance(const std::stop_token& token) {
        if (!token.stop_possible()) return advance();
        if (call_ && token.stop_requested()) throw call_stopped{stop_reason::token};
        std::stop_source relay;
        return with_limits(state_of(vm_).owner, {.stop_token = relay.get_token()}, [&] {
            const std::stop_callback passing_on{token, [&] { relay.request_stop(); }};
            return advance();
        });
    }

    /// The innermost that this OS thread is advancing.
    static inline thread_local java_side* current = nullptr;

    continuation frames;
    /// What it is suspended for.
    std::shared_ptr<activation> awaited;

private:
    struct running_here {
        explicit running_here(java_side& inner) : outer{std::exchange(current, &inner)} {}
        running_here(const running_here&) = delete;
        ~running_here() { current = outer; }

        java_side* outer;
    };

    std::optional<kept_value> start(thread& self) {
        const prepared_call call = *std::exchange(call_, std::nullopt);
        if (call.needs_caller()) return call.run(self);
        result_type_ = call.result_type();
        method& target = call.select(self);
        return keep(self, frames.start(self, target, call.arguments(self)));
    }

    std::optional<kept_value> resume(thread& self) {
        // It outlives the plain result, since its destructor runs the user's code, which may collect.
        const std::shared_ptr<activation> ended = std::exchange(awaited, nullptr);
        return keep(self, frames.resume_with(self, [&] { return result_of(self, *ended); }));
    }

    static value result_of(thread& self, activation& ended) {
        if (pending_cancellation(self) == nullptr) return ended.take_result(self);
        while_safe(self, [&] { ended.forsake(); });
        throw_cancellation(self);
    }

    std::optional<kept_value> keep(thread& self, std::optional<value> result) const {
        if (!result) return std::nullopt;
        return kept_value{self, *result, result_type_};
    }

    runtime& vm_;
    /// Until it starts.
    std::optional<prepared_call> call_;
    basic_type result_type_{};
};

/// A step takes the Java side out, and puts it back once it has suspended. Only then does it listen for the bound
/// coroutine's end, so that may come at any time.
class java_call final : public operation {
public:
    java_call(runtime& its_vm, executor_ref target, prepared_call call)
        : operation{&its_vm, target}, resting_{std::make_unique<java_side>(its_vm, std::move(call))} {}

private:
    void start() override { step(); }
    void on_stop() noexcept override { wake(); }

    void release() noexcept override {
        std::unique_lock lock{mutex_};
        const std::unique_ptr<java_side> dropped = std::move(resting_);
        lock.unlock();
    }

    void wake() noexcept {
        post([this] { step(); });
    }

    void step() {
        std::unique_ptr<java_side> side = take_if_ready();
        if (!side) return;
        std::optional<kept_value> result = side->advance(stop_token);
        if (!result) return put_back(std::move(side));
        side.reset();
        finish({.result = std::move(*result)});
    }

    /// A cancellation and the coroutine's end each post a step, so one may find nothing to do.
    std::unique_ptr<java_side> take_if_ready() {
        const std::lock_guard lock{mutex_};
        if (is_settled() || !resting_) return nullptr;
        const bool is_ready = !resting_->awaited || resting_->awaited->is_done() || stop_token.stop_requested();
        return is_ready ? std::move(resting_) : nullptr;
    }

    void put_back(std::unique_ptr<java_side> side) {
        const std::shared_ptr<activation> awaited = side->awaited;
        if (!awaited) throw error{"An awaited call was suspended by a function that embed::suspending did not make"};
        {
            const std::lock_guard lock{mutex_};
            if (is_settled()) return;
            resting_ = std::move(side);
        }
        if (stop_token.stop_requested()) return wake();
        awaited->when_done([weak = weak_from_this(), this] {
            if (const std::shared_ptr<operation> alive = weak.lock()) wake();
        });
    }

    std::unique_ptr<java_side> resting_;
};

VMKIT_DECL std::shared_ptr<operation> make_java_call(runtime& vm, executor_ref target, prepared_call call) {
    return std::make_shared<java_call>(vm, target, std::move(call));
}

VMKIT_DECL bool is_in_awaited_call(const thread& self) {
    return java_side::current != nullptr && &java_side::current->frames == continuation::current(self);
}

VMKIT_DECL bool suspend_awaited_call(thread& self, const std::shared_ptr<activation>& awaited) {
    if (!is_in_awaited_call(self) || try_suspend(self) != pin::none) return false;
    java_side::current->awaited = awaited;
    return true;
}

}  // namespace vmkit::embed::detail
