#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include <vmkit/embed/coroutines/kotlin/library.hpp>
#include <vmkit/embed/coroutines/pending.hpp>
#include <vmkit/embed/coroutines/prepared_call.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::embed::kotlin {
namespace detail {

using embed::detail::call_subject;
using embed::detail::executor_ref;
using embed::detail::kept_value;
using embed::detail::operation;
using embed::detail::prepared_call;

/// `prepare` is given the continuation, which is a suspend function's last argument.
std::shared_ptr<operation> make_kotlin_call(executor_ref target, const call_subject& subject,
                                            function_ref<prepared_call(const continuation_ref&)> prepare);

}  // namespace detail

/// As `embed::async_call`, for a `suspend fun`. It starts on `target`, and its context brings it back there after each
/// suspension. A stop token cancels it, as does the end of its awaiter.
template <class Result = ref<>, executor Executor, class... Arguments>
pending<Result> async_call(Executor& target, const embed::detail::call_subject& subject, std::string_view name,
                           Arguments&&... arguments) {
    const auto prepare = [&](const detail::continuation_ref& completion) {
        return embed::detail::prepare_call<ref<>>(subject, name, std::forward<Arguments>(arguments)..., completion);
    };
    return pending<Result>{detail::make_kotlin_call(embed::detail::executor_ref::to(target), subject, prepare)};
}

}  // namespace vmkit::embed::kotlin
