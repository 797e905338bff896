#pragma once

#include <string>
#include <type_traits>

#include <vmkit/instructions/common_sequences.hpp>
#include <vmkit/instructions/concept.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::instructions {

/// `plain`, and one handler for each of `Sequences`, which saves the dispatch between its parts. With none given, they
/// are `common_sequences`.
///
///     using mine = fused<sequence<op::array_length, op::branch<int32, condition::less>>>;
template <class... Sequences>
struct fused {
    using axis = instructions::axis;
    using set = code::instruction_set;
    using sequences = decltype(checked(std::conditional_t < sizeof...(Sequences) == 0, common_sequences,
                                       type_list < Sequences... >> {}));

    static std::string name() {
        constexpr std::size_t count = sizeof...(Sequences);
        if (count == 0) return "instructions::fused<>";
        return formatted("instructions::fused<{}{}", count, count == 1 ? " sequence>" : " sequences>");
    }

private:
    template <class... All>
    static fused<All...> made_of(type_list<All...>);

public:
    /// These sequences and `More`.
    template <class... More>
    using also = decltype(made_of(sequences{} + type_list<More...>{}));
};

}  // namespace vmkit::instructions
