#pragma once

#include <utility>
#include <vector>

#include <vmkit/embed/coroutines/kotlin/cancellation.hpp>

namespace vmkit::embed::kotlin::detail {

using job_ref = ref<"kotlinx.coroutines.Job">;

inline constexpr std::string_view cancelled_mark = "cancelled";

VMKIT_DECL cancellation::cancellation(const library& kotlin) : vm_{&kotlin.vm()}, job_class_{kotlin.job_class()} {
    if (has_job()) {
        object_ = kotlin.find("kotlinx.coroutines.JobKt").static_method<job_ref(job_ref)>("Job")(nullptr);
    } else {
        object_ = vm_->find_class("java.util.concurrent.ConcurrentHashMap").call("newKeySet");
    }
}

VMKIT_DECL cancellation::cancellation(const library& kotlin, const ref<>& context)
    : vm_{&kotlin.vm()}, object_{library::cancellation_of(context.call("get", kotlin.interceptor_key()))} {
    if (object_) return;
    job_class_ = kotlin.job_class();
    if (!has_job()) return;
    object_ = context.call("get", job_class_.static_field<ref<"kotlinx.coroutines.Job$Key">>("Key").get());
}

VMKIT_DECL void cancellation::cancel() const {
    if (has_job()) {
        job_class_.method<bool(throwable_ref)>("cancel")(object_, nullptr);
    } else if (object_.call<bool>("add", cancelled_mark)) {
        for (const ref<>& each : object_.call<std::vector<ref<>>>("toArray")) {
            if (each.is<"java.lang.Runnable">()) each.call("run");
        }
    }
}

VMKIT_DECL bool cancellation::is_cancelled() const {
    if (!object_) return false;
    return has_job() ? object_.call<bool>("isCancelled") : object_.call<bool>("contains", cancelled_mark);
}

VMKIT_DECL throwable_ref cancellation::exception() const {
    if (has_job()) return object_.call("getCancellationException");
    return vm_->find_class("java.util.concurrent.CancellationException").construct("The call was cancelled from C++");
}

VMKIT_DECL ref<> cancellation::watch(std::function<void()> listener) const {
    if (!object_) return nullptr;
    if (has_job()) {
        constexpr bool on_cancelling = true;
        constexpr bool invoke_immediately = true;
        return object_.call("invokeOnCompletion", on_cancelling, invoke_immediately, [listener](const ref<>& cause) {
            if (cause) listener();
            return ref<>{};
        });
    }
    ref<> watched = vm_->implement<"java.lang.Runnable">([listener] { listener(); });
    object_.call("add", watched);
    if (is_cancelled()) listener();
    return watched;
}

VMKIT_DECL void cancellation::unwatch(const ref<>& watched) const {
    if (!watched) return;
    if (has_job()) {
        watched.call("dispose");
    } else {
        object_.call("remove", watched);
    }
}

}  // namespace vmkit::embed::kotlin::detail
