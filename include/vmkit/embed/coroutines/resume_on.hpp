#pragma once

#include <memory>

#include <vmkit/embed/coroutines/pending.hpp>

namespace vmkit::embed {
namespace detail {

class change_of_thread final : public operation {
public:
    explicit change_of_thread(executor_ref target) : operation{nullptr, target} {}

private:
    void start() override { finish({}); }
};

}  // namespace detail

/// `co_await resume_on(target)` goes on as work of that executor, or throws abandoned_error if that is dropped.
template <executor Executor>
pending<void> resume_on(Executor& target) {
    return pending<void>{std::make_shared<detail::change_of_thread>(detail::executor_ref::to(target))};
}

}  // namespace vmkit::embed
