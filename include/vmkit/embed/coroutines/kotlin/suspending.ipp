#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include <vmkit/embed/coroutines/kotlin/cancellation.hpp>
#include <vmkit/embed/coroutines/kotlin/suspending.hpp>
#include <vmkit/embed/coroutines/kotlin/unheard.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/jdk/boxing.hpp>
#include <vmkit/jdk/reflection/raw_attributes.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed::kotlin::detail {

using embed::detail::activation;

inline continuation_ref caller_in(thread& self, const value* rest) {
    if (rest->reference() == nullptr) refuse_object(nullptr, "a kotlin.coroutines.Continuation");
    return {self, rest->reference()};
}

/// A Kotlin coroutine that is suspended on a C++ one. That one's end or a cancellation resumes it, whichever is first.
/// The thread is safe.
class suspended_caller : public std::enable_shared_from_this<suspended_caller> {
public:
    suspended_caller(const continuation_ref& caller, std::shared_ptr<activation> awaited, bool returns_void,
                     class_ref holder)
        : kotlin_{caller.held(), false},
          cancellation_{kotlin_, caller.call("getContext")},
          intercepted_{kotlin_.find("kotlin.coroutines.intrinsics.IntrinsicsKt").call("intercepted", caller)},
          awaited_{std::move(awaited)},
          returns_void_{returns_void},
          holder_{std::move(holder)} {}

    /// Returns what the suspend function is to return.
    ref<> listen() {
        ref<> suspended = kotlin_.suspended();
        watched_ = cancellation_.watch([weak = weak_from_this()] {
            if (const auto alive = weak.lock()) alive->cancel();
        });
        awaited_->when_done([alive = shared_from_this()] { alive->complete(); });
        return suspended;
    }

private:
    void cancel() {
        if (is_resumed_.exchange(true)) return;
        awaited_->forsake();
        intercepted_.call("resumeWith", kotlin_.failure(cancellation_.exception()));
    }

    void complete() noexcept {
        if (is_resumed_.exchange(true)) return;
        run_unheard(vm_, [&] {
            cancellation_.unwatch(watched_);
            intercepted_.call("resumeWith", result());
        });
    }

    ref<> result() const {
        try {
            ref<> made = enter(vm_, [&](thread& self) { return ref<>{self, awaited_->take_result(self).reference()}; });
            return returns_void_ ? kotlin_.unit() : made;
        } catch (const java_error& thrown) {
            return kotlin_.failure(thrown.throwable());
        } catch (const exit_requested& exit) {
            return kotlin_.failure(kotlin_.find("java.lang.RuntimeException").construct(exit.what()));
        }
    }

    const library kotlin_;
    runtime& vm_ = kotlin_.vm().state();
    const cancellation cancellation_;
    const ref<> intercepted_;
    const std::shared_ptr<activation> awaited_;
    const bool returns_void_;
    /// Of the native method. Converting the result needs it, and no frame keeps it loaded.
    const class_ref holder_;
    ref<> watched_;
    std::atomic<bool> is_resumed_{false};
};

/// Kotlin takes any Number for an Int, and cuts it short. Only the generic signature tells which wrapper is meant.
VMKIT_DECL std::string_view kotlin_waiter::demanded_result(const method& implemented) {
    constexpr std::string_view before = "Lkotlin/coroutines/Continuation<-";
    constexpr std::string_view after = ">;)Ljava/lang/Object;";
    for (const java_class* const holder : supertypes_of(*implemented.holder)) {
        const method* const declared = holder->declared_method(implemented.name(), implemented.descriptor());
        if (declared == nullptr) continue;
        std::string_view signature = holder->file->signature(jdk::declaration_of(*declared)).value_or("");
        if (!signature.ends_with(after) || signature.rfind(before) == std::string_view::npos) continue;
        signature.remove_suffix(after.size());
        const std::string_view result = signature.substr(signature.rfind(before) + before.size());
        for (const char letter : std::string_view{"FDBSIJ"}) {
            if (result == formatted("L{};", jdk::wrapper_name(classfile::basic_type_of(letter)))) return result;
        }
    }
    return object_descriptor;
}

VMKIT_DECL void kotlin_waiter::admit(thread& self, const value* rest) const {
    const continuation_ref caller = caller_in(self, rest);
    const throwable_ref refusal = embed::detail::while_safe(self, [&] {
        const cancellation asked{library{caller.held(), false}, caller.call("getContext")};
        return asked.is_cancelled() ? asked.exception() : nullptr;
    });
    if (refusal) throw_object(self, refusal.get(self));
}

VMKIT_DECL value kotlin_waiter::wait(thread& self, const std::shared_ptr<activation>& awaited, const value* rest,
                                     bool returns_void) const {
    const continuation_ref caller = caller_in(self, rest);
    if (awaited->is_done()) {
        const value result = awaited->take_result(self);
        if (!returns_void) return result;
        return embed::detail::while_safe(self, [&] { return library{caller.held(), false}.unit(); }).get(self);
    }
    const class_ref holder{self, *self.top_frame->position().running->holder};
    const auto suspend = [&] {
        return std::make_shared<suspended_caller>(caller, awaited, returns_void, holder)->listen();
    };
    return embed::detail::while_safe(self, suspend).get(self);
}

}  // namespace vmkit::embed::kotlin::detail
