#pragma once

#include <string_view>

#include <vmkit/embed.hpp>

namespace vmkit::embed::kotlin::detail {

using continuation_ref = ref<"kotlin.coroutines.Continuation">;
using throwable_ref = ref<"java.lang.Throwable">;

/// Kotlin's standard library, and kotlinx.coroutines if it is there, as one class's loader sees them.
class library {
public:
    /// `subject` is an instance of that class, or else its mirror.
    library(const root& subject, bool is_mirror);

    jvm& vm() const { return *vm_; }
    /// Throws lookup_error.
    class_ref find(std::string_view name) const { return vm_->find_class(name, loader_); }

    /// What a suspend function returns when it has suspended.
    ref<> suspended() const;
    ref<> unit() const;
    /// The form in which `resumeWith` takes an exception.
    ref<> failure(const throwable_ref& thrown) const;
    /// Null if the result is a value.
    throwable_ref exception_in(const ref<>& result) const;

    /// The interface kotlinx.coroutines.Job. Empty if there is none.
    class_ref job_class() const;
    ref<> interceptor_key() const;

    /// A Continuation that hands `subject` and its result to a java.util.function.BiConsumer.
    continuation_ref make_continuation(const ref<>& context, const ref<>& consumer, const ref<>& subject) const;
    /// A ContinuationInterceptor that asks a java.util.function.Function. It has the field `cancellation`, for any use.
    ref<> make_interceptor(const ref<>& function, const ref<>& cancellation) const;
    /// That field. Null unless `make_interceptor` made the interceptor.
    static ref<> cancellation_of(const ref<>& interceptor);

private:
    jvm* vm_ = nullptr;
    ref<"java.lang.ClassLoader"> loader_;
};

}  // namespace vmkit::embed::kotlin::detail
