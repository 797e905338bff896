#pragma once

#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <vmkit/embed/core/capture_survey.hpp>

namespace vmkit::embed::detail {

template <class Result, class Closure, class... Parameters>
void require_const(Result (Closure::*)(Parameters...) const);

/// Its calls cannot change its handles. Nor does it have a guard that is only moved, whose destructor may need them.
template <class Function>
concept has_fixed_captures =
    std::is_copy_constructible_v<Function> && requires { detail::require_const(&Function::operator()); };

/// The user's function within a bound one. It notes where that has captured handles, for the `capture_table`.
template <class Function>
struct closure {
    closure(Function&& given, std::vector<address>& captured)
        : closure{std::move(given),
                  capture_survey{captured, address_of(std::addressof(given)), surveyed(address_of(this))}} {}

    Function function;

private:
    closure(Function&& given, const capture_survey& /*in_progress*/) : function(std::move(given)) {}

    static address_range surveyed(address start) {
        constexpr bool may_have_handles = has_fixed_captures<Function> && !std::is_trivially_copyable_v<Function>;
        return {start, start + (may_have_handles ? sizeof(Function) : 0)};
    }
};

}  // namespace vmkit::embed::detail
