#pragma once

#include <algorithm>
#include <concepts>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <optional>
#include <string_view>
#include <vmkit/runtime/options.hpp>
#include <vmkit/support/concat.hpp>
#include <vmkit/support/plain_text.hpp>
#include <vmkit/support/startup_error.hpp>

/// What the flags of flag_tables.hpp do to the options.
namespace vmkit::jdk::flags {

/// One flag as it was given.
struct flag {
    std::string_view text;   ///< All of it: "-Xmx64m".
    std::string_view value;  ///< What follows its name: "64m". For -XX:+Name, the sign.

    [[noreturn]] void reject(std::string_view reason) const {
        throw startup_error{concat("Invalid option ", text, ": ", reason)};
    }
};

using action = void (*)(options&, flag);

[[gnu::format(printf, 2, 3)]] inline void notify(const options& settings, const char* format, ...) {
    std::va_list arguments;
    va_start(arguments, format);
    (settings.hooks.vfprintf != nullptr ? settings.hooks.vfprintf : std::vfprintf)(stderr, format, arguments);
    va_end(arguments);
}

inline void ignore_because(const options& settings, std::string_view text, const char* reason) {
    if (!settings.print_warnings) return;
    notify(settings, "vmkit warning: ignoring %s: %s\n", std::string{text}.c_str(), reason);
}

inline void ignore(options& settings, flag given) { ignore_because(settings, given.text, "it has no effect here"); }

inline void accept(options& /*settings*/, flag /*given*/) {}

inline void refuse_agent(options& /*settings*/, flag given) {
    throw startup_error{concat("Unsupported option ", given.text,
                               ": vmkit runs Java agents (-javaagent), but no native agents or debuggers")};
}

inline void refuse_archive(options& /*settings*/, flag given) {
    throw startup_error{concat("Unsupported option ", given.text, ": vmkit has no class-data archives")};
}

inline void refuse_flag_file(options& /*settings*/, flag given) {
    throw startup_error{concat("Unsupported option ", given.text, ": give the launcher the file as @", given.value)};
}

/// The commands of several such flags all run, and an empty one drops those before it.
inline void add_out_of_memory_command(options& settings, flag given) {
    std::string& commands = settings.on_out_of_memory;
    commands = commands.empty() || given.value.empty() ? std::string{given.value} : concat(commands, '\n', given.value);
}

inline void add_java_agent(options& settings, flag given) { settings.java_agents.emplace_back(given.value); }

/// A whole number in decimal or 0x hexadecimal, with an optional k, m, g or t.
template <std::integral Number>
std::optional<Number> to_scaled_number(std::string_view digits) {
    const std::size_t unit = digits.empty() ? digits.npos : std::string_view{"kKmMgGtT"}.find(digits.back());
    const std::size_t shift = unit == digits.npos ? 0 : 10 * (unit / 2 + 1);
    if (shift != 0) digits.remove_suffix(1);
    const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
    const auto count = plain_text::to_number<Number>(digits.substr(hexadecimal ? 2 : 0), hexadecimal ? 16 : 10);
    Number scaled{};
    if (!count || __builtin_mul_overflow(*count, std::uint64_t{1} << shift, &scaled)) return std::nullopt;
    return scaled;
}

inline std::size_t parse_size(flag given) {
    const auto bytes = to_scaled_number<std::size_t>(given.value);
    if (!bytes) given.reject("expected a size below 2^64 bytes, such as 4096, 512k, 64m or 2g");
    return *bytes;
}

template <class Number>
Number parse_number(flag given) {
    std::optional<Number> number;
    if constexpr (std::integral<Number>) {
        number = to_scaled_number<Number>(given.value);
    } else {
        number = plain_text::to_number<Number>(given.value);
    }
    if (!number) given.reject("the value is not a number, or is out of range");
    return *number;
}

template <auto Member, auto Value>
void set(options& settings, flag /*given*/) {
    settings.*Member = Value;
}

template <bool options::* Member>
void set_switch(options& settings, flag given) {
    settings.*Member = given.value == "+";
}

template <std::size_t options::* Member>
void set_size(options& settings, flag given) {
    settings.*Member = parse_size(given);
}

template <auto Member>
void set_number(options& settings, flag given) {
    settings.*Member = parse_number<std::remove_reference_t<decltype(settings.*Member)>>(given);
}

inline void set_max_heap(options& settings, flag given) {
    settings.max_heap = parse_size(given);
    if (settings.max_heap == 0) given.reject("the maximum heap size cannot be zero");
}

inline void set_ram_fraction(options& settings, flag given) {
    const auto divisor = parse_number<unsigned>(given);
    if (divisor == 0) given.reject("the fraction is at least 1");
    settings.max_ram_percentage = 100.0 / divisor;
}

inline void set_stack_kibibytes(options& settings, flag given) {
    const std::size_t kibibytes = parse_size(given);
    if (kibibytes > std::numeric_limits<std::size_t>::max() / 1024) given.reject("the size is too large");
    settings.stack_size = kibibytes * 1024;
}

inline void set_processor_count(options& settings, flag given) {
    settings.active_processor_count = static_cast<unsigned>(std::max(0, parse_number<int>(given)));
}

inline void stop_at_tier(options& settings, flag given) {
    settings.tiered_stop_at_level = parse_number<unsigned>(given);
    if (settings.tiered_stop_at_level > 4) given.reject("expected a level from 0 to 4");
}

inline void track_native_memory(options& settings, flag given) {
    if (given.value != "off" && given.value != "summary" && given.value != "detail") {
        given.reject("expected off, summary or detail");
    }
    settings.native_memory_tracking = given.value != "off";
}

inline void set_graph_folder(options& settings, flag given) { settings.print_ir_graph = given.value; }

/// -Dkey=value
inline void define_property(options& settings, flag given) {
    const auto [key, value] = plain_text::cut(given.value, '=');
    if (key == "java.class.path") {
        settings.class_path = plain_text::split(value, ':');
        return;
    }
    if (key == "java.home") settings.java_home = value;
    if (key == "java.compiler" && (value == "NONE" || value.empty())) settings.execution = execution_mode::interpreted;
    settings.properties.push_back({std::string{key}, std::string{value}});
}

inline void set_direct_memory(options& settings, flag given) {
    settings.properties.push_back({"sun.nio.MaxDirectMemorySize", concat(parse_size(given))});
}

inline void set_box_cache(options& settings, flag given) {
    settings.properties.push_back({"java.lang.Integer.IntegerCache.high", concat(parse_number<unsigned>(given))});
}

inline void append_boot_class_path(options& settings, flag given) {
    for (std::string& path : plain_text::split(given.value, ':')) {
        if (!path.empty()) settings.boot_class_path_append.push_back(std::move(path));
    }
}

inline void patch_module(options& settings, flag given) {
    const auto [name, paths] = plain_text::cut(given.value, '=');
    if (name.empty() || paths.empty()) given.reject("expected <module>=<path>");
    settings.module_patches.push_back({std::string{name}, plain_text::split(paths, ':')});
}

/// -ea:some.Class or -ea:some.package...
template <bool Enabled>
void direct_assertions(options& settings, flag given) {
    const bool is_package = given.value.ends_with("...");
    const std::string_view name = given.value.substr(0, given.value.size() - (is_package ? 3 : 0));
    settings.assertion_directives.push_back({std::string{name}, is_package, Enabled});
}

/// Null for a command that has no effect here.
inline std::vector<method_pattern>* patterns_of_command(options& settings, std::string_view command) {
    if (command == "exclude") return &settings.compile_exclusions;
    if (command == "compileonly") return &settings.compile_only;
    if (command == "dontinline") return &settings.dont_inline;
    return command == "print" ? &settings.print_methods : nullptr;
}

/// exclude,some/Class.method or exclude,some.Class::method. Commas and spaces are the same.
inline void compile_command(options& settings, flag given) {
    std::string command{given.value};
    std::replace(command.begin(), command.end(), ' ', ',');
    std::vector<std::string> words = plain_text::split(command, ',');
    std::erase(words, "");
    if (words.empty()) given.reject("the command is missing");
    if (words[0] == "quiet") return;
    std::vector<method_pattern>* const patterns = patterns_of_command(settings, words[0]);
    if (patterns == nullptr) {
        ignore(settings, given);
        return;
    }

    const std::string pattern = words.size() == 3 ? concat(words[1], "::", words[2]) : words.back();
    const std::string_view names = plain_text::cut(pattern, '(').before;  // Overloads are named together.
    const std::string_view separator = names.find("::") != names.npos ? "::" : ".";
    const std::size_t split = names.rfind(separator);
    if (split == names.npos || split == 0 || names.ends_with(separator)) given.reject("expected <class>::<method>");
    std::string class_name{names.substr(0, split)};
    std::replace(class_name.begin(), class_name.end(), '.', '/');
    patterns->push_back({class_name, std::string{names.substr(split + separator.size())}});
}

}  // namespace vmkit::jdk::flags
