#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <vmkit/jdk/settings/flag_actions.hpp>
#include <vmkit/jdk/settings/flag_sources.hpp>

/// What the flags that choose methods and passes do to the options. As in HotSpot, a malformed command draws only a
/// warning.
namespace vmkit::jdk::flags {

/// Null for a command that has no effect here.
inline std::vector<method_pattern>* patterns_of_command(options& settings, std::string_view command) {
    if (command == "exclude") return &settings.compile_exclusions;
    if (command == "compileonly") return &settings.compile_only;
    if (command == "inline") return &settings.force_inline;
    if (command == "dontinline") return &settings.dont_inline;
    return command == "print" ? &settings.print_methods : nullptr;
}

/// Commas and white space are the same.
inline std::vector<std::string> words_of(std::string_view list) {
    std::string text{list};
    std::replace_if(text.begin(), text.end(), [](char each) { return each >= '\0' && each <= ' '; }, ',');
    std::vector<std::string> words = plain_text::split(text, ',');
    std::erase(words, "");
    return words;
}

/// Adds some/Class.method or some.Class::method, and returns whether `pattern` is one of those.
inline bool add_pattern(std::vector<method_pattern>& patterns, std::string_view pattern) {
    const std::string_view names = plain_text::cut(pattern, '(').before;  // Overloads are named together.
    const std::string_view separator = names.find("::") != names.npos ? "::" : ".";
    const std::size_t split = names.rfind(separator);
    if (split == names.npos || split == 0 || names.ends_with(separator)) return false;
    std::string class_name{names.substr(0, split)};
    std::replace(class_name.begin(), class_name.end(), '.', '/');
    patterns.push_back({class_name, std::string{names.substr(split + separator.size())}});
    return true;
}

/// command,pattern
inline void compile_command(options& settings, flag given) {
    const std::vector<std::string> words = words_of(given.value);
    if (words.empty() || words[0] == "quiet") return;
    std::vector<method_pattern>* const patterns = patterns_of_command(settings, words[0]);
    if (patterns == nullptr) {
        ignore(settings, given);
    } else if (!add_pattern(*patterns, words.size() == 3 ? formatted("{}::{}", words[1], words[2]) : words.back())) {
        ignore_because(settings, given.text, "expected <class>::<method>");
    }
}

/// A command to a line.
inline void compile_commands_from_file(options& settings, flag given) {
    std::string text;
    try {
        if (!given.value.empty()) text = read_flag_file(given.value);
    } catch (const startup_error& failure) {
        ignore_because(settings, given.text, failure.what());
    }
    for (const std::string& line : plain_text::split(text, '\n')) {
        const std::string_view command = plain_text::cut(plain_text::cut(line, '#').before, '\r').before;
        compile_command(settings, {command, command});
    }
}

/// A list of patterns, where a class alone stands for its methods, and a method alone for those of any class.
inline void compile_only(options& settings, flag given) {
    for (const std::string& word : words_of(given.value)) {
        const bool lacks_class = word.starts_with('.') || word.starts_with("::");
        const bool lacks_method = word.ends_with('.') || word.ends_with("::");
        const std::string pattern = formatted("{}{}{}", lacks_class ? "*" : "", word, lacks_method ? "*" : "");
        if (!add_pattern(settings.compile_only, pattern)) add_pattern(settings.compile_only, pattern + "::*");
    }
}

/// Has `list` hold `entry` after -XX:-Name, and not after -XX:+Name.
template <class Entry>
void list_if_off(std::vector<Entry>& list, const Entry& entry, flag given) {
    std::erase(list, entry);
    if (given.value == "-") list.push_back(entry);
}

template <std::optional<unsigned> options::* Limit>
void set_inlining_size(options& settings, flag given) {
    settings.*Limit = parse_number<unsigned>(given);
}

inline void switch_inlining(options& settings, flag given) { list_if_off(settings.dont_inline, {"*", "*"}, given); }

inline void switch_escape_analysis(options& settings, flag given) {
    list_if_off(settings.skipped_passes, {"remove_allocations"}, given);
}

inline void switch_lock_elision(options& settings, flag given) {
    list_if_off(settings.skipped_passes, {"remove_locks"}, given);
}

inline void switch_range_check_elimination(options& settings, flag given) {
    list_if_off(settings.skipped_passes, {"remove_range_checks"}, given);
}

inline void switch_vectorization(options& settings, flag given) {
    list_if_off(settings.skipped_passes, {"vectorize_loops"}, given);
}

}  // namespace vmkit::jdk::flags
