#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include <vmkit/compiler/fast_paths/word_program.hpp>
#include <vmkit/runtime/ports/heap_interface.hpp>

namespace vmkit::compiler {

/// The first rule of `word_machine` that a recorded fast path breaks, or nothing.
inline std::string_view broken_rule(const word_program& path, bool is_allocation) {
    using enum word_program::operation;
    constexpr int most_live_words = 4;

    std::vector<int> usable;
    std::vector<int> open_ifs;
    bool has_stored = false;
    const auto is_usable = [&](int word) { return std::ranges::find(usable, word) != usable.end(); };
    for (int now = 0; now < static_cast<int>(path.steps.size()); ++now) {
        const word_program::step& step = path.steps[now];
        for (const int operand : {step.left, step.right}) {
            if (operand != word_program::no_word && !is_usable(operand)) {
                return "a word made inside an `if_` is not used outside it";
            }
        }
        if ((step.what == heap_word || step.what == set_heap_word) && step.number >= mutator{}.heap_words.size()) {
            return "a heap word's index is less than 8";
        }
        if (step.what == check && (has_stored || !is_allocation)) {
            return "`check` gives up only in an allocation, and before the first store";
        }
        has_stored |= step.what == store || step.what == set_heap_word;

        usable.push_back(now);
        if (step.what == begin_if) open_ifs.push_back(now);
        if (step.what == end_if) {
            std::erase_if(usable, [&](int word) { return word > open_ifs.back(); });
            open_ifs.pop_back();
        }
        const auto takes_register = [&](int word) {
            const word_program::step& made = path.steps[word];
            return made.last_use > now && made.what != parameter && made.what != constant;
        };
        if (std::ranges::count_if(usable, takes_register) > most_live_words) {
            return "at most four words are live at once";
        }
    }
    if (is_allocation && !is_usable(path.result)) return "an allocation sets its result, outside any `if_`";
    return {};
}

}  // namespace vmkit::compiler
