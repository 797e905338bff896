#pragma once

#include <functional>

#include <vmkit/embed/coroutines/kotlin/library.hpp>

namespace vmkit::embed::kotlin::detail {

/// How a coroutine context is cancelled: by its Job, or where kotlinx.coroutines is missing, by the kit's stand-in,
/// which only the kit's own suspension points know. One with neither is never cancelled.
class cancellation {
public:
    /// A new one, for a context yet to be made.
    explicit cancellation(const library& kotlin);
    /// The one in a context.
    cancellation(const library& kotlin, const ref<>& context);

    bool has_job() const { return static_cast<bool>(job_class_); }
    /// The Job, or the stand-in.
    const ref<>& object() const { return object_; }

    void cancel() const;
    bool is_cancelled() const;
    /// A CancellationException, once it is cancelled.
    throwable_ref exception() const;

    /// Has the cancelling thread call `listener`, or calls it now. It may be called twice. Returns what `unwatch`
    /// takes.
    ref<> watch(std::function<void()> listener) const;
    void unwatch(const ref<>& watched) const;

private:
    jvm* vm_;
    class_ref job_class_;
    /// The stand-in is a concurrent set of Runnables, which also holds `cancelled_mark` once it is cancelled.
    ref<> object_;
};

}  // namespace vmkit::embed::kotlin::detail
