#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <utility>

#include <vmkit/embed/coroutines/kotlin/async_call.hpp>
#include <vmkit/embed/coroutines/kotlin/cancellation.hpp>
#include <vmkit/embed/coroutines/kotlin/unheard.hpp>

namespace vmkit::embed::kotlin::detail {

/// The functions that it gives to Kotlin hold it weakly, since it holds their objects.
class kotlin_call final : public operation {
public:
    kotlin_call(executor_ref target, const call_subject& subject)
        : operation{&subject.held.vm(), target},
          kotlin_{subject.held, subject.kind == member_kind::static_member},
          cancellation_{kotlin_} {}

    void prepare(function_ref<prepared_call(const continuation_ref&)> with_completion) {
        const auto complete = [weak = weak_self()](const ref<>& /*subject*/, const ref<>& result) {
            if (const auto alive = weak.lock()) alive->finish_later(alive->ending_for(result));
        };
        const ref<> context = make_context();
        const ref<> consumer = kotlin_.vm().implement<"java.util.function.BiConsumer">(complete);
        call_.emplace(with_completion(kotlin_.make_continuation(context, consumer, nullptr)));
    }

private:
    std::weak_ptr<kotlin_call> weak_self() { return std::static_pointer_cast<kotlin_call>(shared_from_this()); }

    ref<> make_context() {
        if (!cancellation_.has_job()) return make_interceptor();
        using dispatcher = ref<"kotlinx.coroutines.CoroutineDispatcher">;
        const auto from = kotlin_.find("kotlinx.coroutines.ExecutorsKt")
                              .static_method<dispatcher(ref<"java.util.concurrent.Executor">)>("from");
        const auto execute = [weak = weak_self(), &java = kotlin_.vm()](const ref<>& runnable) {
            dispatch(weak, java, [runnable] { runnable.call("run"); });
        };
        return from(execute).call("plus", ref<"kotlin.coroutines.CoroutineContext">{cancellation_.object()});
    }

    ref<> make_interceptor() {
        const auto intercept = [weak = weak_self()](const ref<>& inner) {
            // It is the coroutine's own state machine, which will hold what this returns. So no C++ may hold it.
            const library kotlin{inner.held(), false};
            const auto resume = [weak, &java = kotlin.vm()](const ref<>& resumed, const ref<>& result) {
                dispatch(weak, java, [=] { resumed.call("resumeWith", result); });
            };
            const ref<> forward = kotlin.vm().implement<"java.util.function.BiConsumer">(resume);
            return kotlin.make_continuation(inner.call("getContext"), forward, inner);
        };
        return kotlin_.make_interceptor(kotlin_.vm().implement<"java.util.function.Function">(intercept),
                                        cancellation_.object());
    }

    /// Once nobody awaits the call its executor may be gone, so what is left, such as `finally` blocks, runs on Java's.
    static void dispatch(const std::weak_ptr<kotlin_call>& weak, jvm& java, const std::function<void()>& work) {
        if (const auto alive = weak.lock(); alive && alive->post(work)) return;
        const ref<"java.lang.Runnable"> runnable = java.implement<"java.lang.Runnable">([work] { work(); });
        java.find_class("java.util.concurrent.ForkJoinPool").call("commonPool").call("execute", runnable);
    }

    void start() override {
        const prepared_call call = *std::exchange(call_, std::nullopt);
        if (const std::lock_guard lock{mutex_}; is_settled()) return;
        if (stop_token.stop_requested()) throw call_stopped{stop_reason::token};
        ref<> result;
        try {
            result = enter(*vm, [&](thread& self) {
                const kept_value returned = call.run(self);
                return embed::from_java<ref<>>(self, returned.get(self), returned.type());
            });
        } catch (const java_error& thrown) {
            result = kotlin_.failure(thrown.throwable());
        }
        if (result != kotlin_.suspended()) finish(ending_for(result));
    }

    ending ending_for(const ref<>& result) {
        has_completed_ = true;
        const throwable_ref thrown = kotlin_.exception_in(result);
        if (!thrown) return {.result = kept_value{result.held()}};
        if (stop_token.stop_requested() && thrown.is<"java.util.concurrent.CancellationException">()) {
            return {.failure = std::make_exception_ptr(call_stopped{stop_reason::token})};
        }
        const auto examine = [&](thread& self) { return java_error{self, thrown.get(self)}; };
        return {.failure = std::make_exception_ptr(enter(*vm, examine))};
    }

    void on_stop() noexcept override { cancel(); }
    void release() noexcept override { cancel(); }

    void cancel() noexcept {
        if (!has_completed_) run_unheard(*vm, [&] { cancellation_.cancel(); });
    }

    const library kotlin_;
    const cancellation cancellation_;
    /// Until it starts.
    std::optional<prepared_call> call_;
    std::atomic<bool> has_completed_{false};
};

VMKIT_DECL std::shared_ptr<operation> make_kotlin_call(executor_ref target, const call_subject& subject,
                                                       function_ref<prepared_call(const continuation_ref&)> prepare) {
    const auto made = std::make_shared<kotlin_call>(target, subject);
    made->prepare(prepare);
    return made;
}

}  // namespace vmkit::embed::kotlin::detail
