#pragma once

#include <functional>
#include <memory>
#include <utility>

#include <vmkit/embed/errors.hpp>

namespace vmkit::embed {

/// Where awaited calls run, and where their awaiters go on. Any thread may call `post`, which queues the work and
/// returns, or throws. The work is called once, on whatever thread, and never throws. Or else it is destroyed, with
/// no lock held that `post` takes.
template <class Executor>
concept executor = requires(Executor& target, std::function<void()> work) { target.post(std::move(work)); };

/// The executor destroyed an awaiter's work without running it.
class abandoned_error : public error {
public:
    abandoned_error() : error{"The executor has dropped this call's work"} {}
};

namespace detail {

class executor_ref {
public:
    template <executor Executor>
    static executor_ref to(Executor& target) {
        return {std::addressof(target), [](const void* erased, std::function<void()> work) {
                    static_cast<Executor*>(const_cast<void*>(erased))->post(std::move(work));
                }};
    }

    void post(std::function<void()> work) const { post_(target_, std::move(work)); }
    const void* identity() const { return target_; }

private:
    using poster = void (*)(const void*, std::function<void()>);

    executor_ref(const void* target, poster post_to) : target_{target}, post_{post_to} {}

    const void* target_;
    poster post_;
};

}  // namespace detail
}  // namespace vmkit::embed
