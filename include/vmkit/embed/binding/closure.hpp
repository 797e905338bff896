#pragma once

#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <vmkit/embed/core/capture_survey.hpp>

namespace vmkit::embed::detail {

/// The user's function within a bound one, whatever its type.
struct any_closure {
    any_closure() = default;
    any_closure(const any_closure&) = delete;
    any_closure& operator=(const any_closure&) = delete;
    virtual ~any_closure() = default;

    /// Where the function may have handles: see `capture_survey`.
    std::vector<address> captured;
    /// For the `destructor_thread`.
    any_closure* next_waiting = nullptr;
};

template <class Function>
struct closure final : any_closure {
    explicit closure(Function&& given)
        : function(move_during(capture_survey{captured, address_of(std::addressof(given)), surveyed()}, given)) {}

    Function function;

private:
    /// The survey is a temporary, and so lasts until `function` is initialised.
    static Function&& move_during(const capture_survey& /*survey*/, Function& given) { return std::move(given); }

    address_range surveyed() {
        const address start = address_of(std::addressof(function));
        return {start, start + (std::is_trivially_copyable_v<Function> ? 0 : sizeof(Function))};
    }
};

template <class Function>
std::unique_ptr<any_closure> make_closure(Function function) {
    return std::make_unique<closure<Function>>(std::move(function));
}

}  // namespace vmkit::embed::detail
