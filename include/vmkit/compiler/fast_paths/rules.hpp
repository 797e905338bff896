#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include <vmkit/compiler/fast_paths/word_program.hpp>
#include <vmkit/runtime/ports/heap_interface.hpp>

namespace vmkit::compiler {

/// What the code around a fast path allows it, and expects of it.
struct path_kind {
    bool may_give_up = false;
    bool has_result = false;
};

/// The first rule of `word_machine` that a recorded fast path breaks, or nothing.
inline std::string_view broken_rule(const word_program& path, path_kind kind) {
    using enum word_program::operation;
    constexpr int most_live_words = 4;

    std::vector<int> usable;
    std::vector<int> open_ifs;
    int stores = 0;
    const auto is_usable = [&](int word) { return std::ranges::find(usable, word) != usable.end(); };
    for (int now = 0; now < static_cast<int>(path.steps.size()); ++now) {
        const word_program::step& step = path.steps[now];
        for (const int operand : step.operands()) {
            if (operand != word_program::no_word && !is_usable(operand)) {
                return "a word made inside an `if_` is not used outside it";
            }
        }
        if ((step.what == heap_word || step.what == set_heap_word) && step.number >= mutator{}.heap_words.size()) {
            return "a heap word's index is less than 8";
        }
        if (step.what == check) {
            if (!kind.may_give_up) return "a barrier has no `check`, since it cannot give up";
            const bool needs_swap = path.swap_tested_by(now) != word_program::no_word &&
                                    step.compared_by() == word_program::comparison::equal;
            if (stores > (needs_swap ? 1 : 0)) return "`check` gives up only before the first store";
        }
        if (step.what == store || step.what == set_heap_word || step.what == compare_and_swap ||
            step.what == fetch_add) {
            ++stores;
        }

        if (step.what == begin_if) open_ifs.push_back(now);
        if (step.what == end_if) {
            std::erase_if(usable, [&](int word) { return word > open_ifs.back(); });
            open_ifs.pop_back();
        }
        usable.push_back(now);
        const auto takes_register = [&](int word) {
            const word_program::step& made = path.steps[word];
            return made.last_use > now && made.what != parameter && made.what != constant;
        };
        if (std::ranges::count_if(usable, takes_register) > most_live_words) {
            return "at most four words are live at once";
        }
    }
    if (kind.has_result && !is_usable(path.result)) return "a path sets its result outside any `if_`";
    return {};
}

}  // namespace vmkit::compiler
