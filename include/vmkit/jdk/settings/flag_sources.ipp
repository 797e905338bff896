#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vmkit/jdk/settings/flag_sources.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/support/address.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::jdk::flags {

inline constexpr std::string_view options_file_flag = "-XX:VMOptionsFile=";
inline constexpr std::string_view settings_file_flag = "-XX:Flags=";

inline std::vector<std::string> in_file(const std::string& path) {
    return split_flags(path, read_flag_file(path), true);
}

/// As in HotSpot, each source names at most one options file, and that file names none.
inline void append_expanded(std::vector<std::string>& texts, const std::vector<std::string>& source) {
    bool has_file = false;
    for (const std::string& text : source) {
        if (!text.starts_with(options_file_flag)) {
            texts.push_back(text);
            continue;
        }
        if (has_file) throw startup_error{formatted("Invalid option {}: an options file is already specified", text)};
        has_file = true;
        const std::string path = text.substr(options_file_flag.size());
        for (std::string& inner : in_file(path)) {
            if (inner.starts_with(options_file_flag)) {
                throw startup_error{formatted("The options file {} may not refer to another: {}", path, inner)};
            }
            texts.push_back(std::move(inner));
        }
    }
}

inline std::vector<std::string> from_environment(const options& settings, const char* variable) {
    const char* const value = secure_getenv(variable);  // Nobody passes flags to a setuid program this way.
    if (value == nullptr) return {};
    print_to(stderr, settings.hooks, formatted("Picked up {}: {}\n", variable, value));
    return split_flags(variable, value);
}

}  // namespace vmkit::jdk::flags

namespace vmkit::jdk {

VMKIT_DECL std::vector<std::string> split_flags(std::string_view source, std::string_view text, bool has_comments) {
    constexpr std::string_view white_space = " \t\n\v\f\r";
    std::vector<std::string> texts;
    bool in_flag = false;
    bool in_comment = false;
    char open_quote = 0;
    for (const char character : text) {
        in_comment = in_comment ? character != '\n' : has_comments && !in_flag && character == '#';
        if (in_comment || (open_quote == 0 && white_space.find(character) != white_space.npos)) {
            in_flag = false;
            continue;
        }
        if (!in_flag) texts.emplace_back();
        in_flag = true;
        if (open_quote != 0 && character == open_quote) {
            open_quote = 0;
        } else if (open_quote == 0 && (character == '"' || character == '\'')) {
            open_quote = character;
        } else {
            texts.back() += character;
        }
    }
    if (open_quote != 0) throw startup_error{formatted("Unmatched quote in {}", source)};
    return texts;
}

VMKIT_DECL std::vector<std::string> gather_flags(const options& given) {
    std::vector<std::string> texts;
    flags::append_expanded(texts, flags::from_environment(given, "JAVA_TOOL_OPTIONS"));
    flags::append_expanded(texts, given.arguments);
    flags::append_expanded(texts, flags::from_environment(given, "_JAVA_OPTIONS"));
    return texts;
}

VMKIT_DECL std::vector<std::string> read_settings_file(const std::vector<std::string>& texts) {
    const auto names_file = [](const std::string& text) { return text.starts_with(flags::settings_file_flag); };
    const auto last = std::find_if(texts.rbegin(), texts.rend(), names_file);
    if (last == texts.rend()) return {};
    const std::string path = last->substr(flags::settings_file_flag.size());
    return flags::in_file(path);
}

VMKIT_DECL std::string read_flag_file(std::string_view path) {
    const auto unreadable = [path](std::string_view reason) {
        return startup_error{formatted("Could not read the options file '{}': {}", path, reason)};
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(std::string{path}.c_str(), "re"),
                                                               std::fclose};
    if (file == nullptr) throw unreadable(std::strerror(errno));
    std::string text;
    std::array<char, 4 * kibibyte> part{};
    while (const std::size_t size = std::fread(part.data(), 1, part.size(), file.get())) {
        text.append(part.data(), size);
        if (text.size() > 16 * mebibyte) throw unreadable("it is larger than 16 MiB");
    }
    if (std::ferror(file.get()) != 0) throw unreadable(std::strerror(errno));
    return text;
}

}  // namespace vmkit::jdk
