#pragma once

#include <coroutine>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <type_traits>
#include <utility>

#include <vmkit/embed/coroutines/operation.hpp>
#include <vmkit/embed/entry.hpp>

namespace vmkit::embed {

/// Something to `co_await` once, from a coroutine of any type. It begins only then. Destroying it abandons it.
template <class Result>
class [[nodiscard]] pending {
public:
    explicit pending(std::shared_ptr<detail::operation> awaited) : operation_{std::move(awaited)} {}
    pending(pending&&) noexcept = default;
    pending& operator=(pending&&) = delete;
    ~pending() {
        if (operation_) operation_->abandon();
    }

    /// Has `token` cancel it, with call_stopped.
    pending stop_on(std::stop_token token) && {
        require_fresh();
        operation_->stop_token = std::move(token);
        return std::move(*this);
    }

    bool await_ready() const { return false; }

    void await_suspend(std::coroutine_handle<> awaiter) {
        require_fresh();
        has_begun_ = true;
        operation_->begin(awaiter);
    }

    Result await_resume() {
        const detail::kept_value result = operation_->take_result();
        if constexpr (!std::is_void_v<Result>) {
            return enter(*operation_->vm,
                         [&](thread& self) { return embed::from_java<Result>(self, result.get(self), result.type()); });
        }
    }

private:
    void require_fresh() const {
        if (!operation_ || has_begun_) throw std::logic_error{"A call can be awaited only once"};
    }

    std::shared_ptr<detail::operation> operation_;
    bool has_begun_ = false;
};

}  // namespace vmkit::embed
