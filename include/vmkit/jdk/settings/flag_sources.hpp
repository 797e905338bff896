#pragma once

#include <string>
#include <string_view>
#include <vector>
#include <vmkit/runtime/options.hpp>

/// The places that flags come from. Each function throws `startup_error` for one that is unreadable or malformed.
namespace vmkit::jdk {

/// Splits the text of `source` at white space outside single or double quotes, and drops the quotes.
/// With `has_comments`, a word that starts with # begins a comment, which ends with its line.
std::vector<std::string> split_flags(std::string_view source, std::string_view text, bool has_comments = false);

/// JAVA_TOOL_OPTIONS, `given.arguments` and _JAVA_OPTIONS, with each -XX:VMOptionsFile replaced by its file's flags.
std::vector<std::string> gather_flags(const options& given);

/// The words in the file of the last -XX:Flags among `texts`. Each is a flag without its "-XX:".
std::vector<std::string> read_settings_file(const std::vector<std::string>& texts);

/// The text of a file that a flag names.
std::string read_flag_file(std::string_view path);

}  // namespace vmkit::jdk
