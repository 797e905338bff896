#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include <vmkit/embed/coroutines/activation.hpp>
#include <vmkit/embed/coroutines/pending.hpp>
#include <vmkit/embed/coroutines/prepared_call.hpp>

namespace vmkit::embed {
namespace detail {

std::shared_ptr<operation> make_java_call(runtime& vm, executor_ref target, prepared_call call);

// For a native method, whose thread is running:

/// Whether the thread's innermost continuation is that of an awaited call.
bool is_in_awaited_call(const thread& self);
/// Has the awaited call suspend when this method returns, until `awaited` is done. Returns false if it cannot.
bool suspend_awaited_call(thread& self, const std::shared_ptr<activation>& awaited);

}  // namespace detail

/// A call by name, to `co_await`: of a static method if `subject` is a class_ref, and otherwise of a ref's object.
/// The method is chosen and the arguments are converted now. It runs on `target`, as a Thread of its own, and gives the
/// executor's thread back whenever it waits for a `suspending` function.
template <class Result = ref<>, executor Executor, class... Arguments>
pending<Result> async_call(Executor& target, const detail::call_subject& subject, std::string_view name,
                           Arguments&&... arguments) {
    detail::prepared_call call = detail::prepare_call<Result>(subject, name, std::forward<Arguments>(arguments)...);
    return pending<Result>{
        detail::make_java_call(subject.held.vm(), detail::executor_ref::to(target), std::move(call))};
}

}  // namespace vmkit::embed
