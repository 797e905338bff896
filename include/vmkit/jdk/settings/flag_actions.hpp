#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <optional>
#include <string_view>
#include <vmkit/jdk/settings/command_line.hpp>
#include <vmkit/jdk/settings/installation.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/options.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>
#include <vmkit/support/startup_error.hpp>

/// What the flags of flag_tables.hpp do to the options.
namespace vmkit::jdk::flags {

/// One flag as it was given.
struct flag {
    std::string_view text;   ///< All of it: "-Xmx64m".
    std::string_view value;  ///< What follows its name: "64m". For -XX:+Name, the sign.

    [[noreturn]] void reject(std::string_view reason) const {
        throw startup_error{formatted("Invalid option {}: {}", text, reason)};
    }
};

using action = void (*)(options&, flag);

inline void ignore_because(const options& settings, std::string_view text, std::string_view reason) {
    if (!settings.print_warnings) return;
    print_to(stderr, settings.hooks, formatted("vmkit warning: ignoring {}: {}\n", text, reason));
}

inline void ignore(options& settings, flag given) { ignore_because(settings, given.text, "it has no effect here"); }

inline void accept(options& /*settings*/, flag /*given*/) {}

inline void refuse_agent(options& /*settings*/, flag given) {
    throw startup_error{formatted(
        "Unsupported option {}: vmkit runs Java agents (-javaagent), but no native agents or debuggers", given.text)};
}

inline void skip_archive(options& /*settings*/, flag given) {
    throw early_exit{formatted("vmkit has no class-data archives, so {} has nothing to do", given.text)};
}

inline void tell_version(options& settings, flag /*given*/) {
    throw early_exit{formatted("vmkit 64-Bit VM for linux-amd64 JRE ({})", find_installation(settings).version)};
}

/// The commands of several such flags all run, and an empty one drops those before it.
inline void add_out_of_memory_command(options& settings, flag given) {
    std::string& commands = settings.on_out_of_memory;
    commands =
        commands.empty() || given.value.empty() ? std::string{given.value} : formatted("{}\n{}", commands, given.value);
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
        if (!number) number = to_scaled_number<std::int64_t>(given.value);
    }
    if (!number) given.reject("the value is not a number, or is out of range");
    return *number;
}

template <auto Member, auto Value>
void set(options& settings, flag /*given*/) {
    settings.*Member = Value;
}

template <auto Member>
void set_switch(options& settings, flag given) {
    settings.*Member = given.value == "+";
}

/// For a switch that does something only with this sign.
template <char Sign, action Action>
void with_sign(options& settings, flag given) {
    if (given.value.starts_with(Sign)) Action(settings, given);
}

/// -XX:+Name raises the verification to at least `Mode`, and -XX:-Name lowers just that mode to `Below`.
template <verification_mode Mode, verification_mode Below>
void switch_verification(options& settings, flag given) {
    verification_mode& mode = settings.verification;
    if (given.value == "+") mode = std::max(mode, Mode);
    if (given.value == "-" && mode == Mode) mode = Below;
}

inline void print_on_stdout(options& settings, flag /*given*/) { settings.hooks.message_stream = stdout; }
inline void print_on_stderr(options& settings, flag /*given*/) { settings.hooks.message_stream = stderr; }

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

template <double options::* Percentage>
void set_ram_fraction(options& settings, flag given) {
    const auto divisor = parse_number<unsigned>(given);
    if (divisor == 0) given.reject("the fraction is at least 1");
    settings.*Percentage = 100.0 / divisor;
}

/// The heap's least size is also its first.
inline void set_min_heap(options& settings, flag given) {
    settings.initial_heap = std::max(settings.initial_heap, parse_size(given));
}

inline void set_max_young_size(options& settings, flag given) {
    const std::size_t bytes = parse_size(given);
    settings.young_size = bytes == std::numeric_limits<std::size_t>::max() ? 0 : bytes;  // HotSpot's "no limit".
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
    // A program that relies on these would run with other classes than it expects.
    if ((key == "java.ext.dirs" || key == "java.endorsed.dirs") && !value.empty() && value != R"("")") {
        given.reject("Java no longer searches such folders: use -classpath or --upgrade-module-path");
    }
    if (key == "sun.nio.MaxDirectMemorySize") return;  // It carries -XX:MaxDirectMemorySize, and nothing else.
    if (key == "java.compiler" && (value == "NONE" || value.empty())) settings.execution = execution_mode::interpreted;
    settings.properties.push_back({std::string{key}, std::string{value}});
}

inline void set_direct_memory(options& settings, flag given) {
    settings.properties.push_back({"sun.nio.MaxDirectMemorySize", formatted("{}", parse_size(given))});
}

inline void set_padding_width(options& settings, flag given) {
    const auto width = parse_number<unsigned>(given);
    if (width % 8 != 0 || width > 8192) given.reject("the width is a multiple of 8, and at most 8192");
    settings.contended_padding_width = width;
}

inline void set_box_cache(options& settings, flag given) {
    settings.properties.push_back(
        {"java.lang.Integer.IntegerCache.high", formatted("{}", parse_number<unsigned>(given))});
}

inline void append_boot_class_path(options& settings, flag given) {
    for (std::string& path : plain_text::split(given.value, ':')) {
        if (!path.empty()) settings.boot_class_path_append.push_back(std::move(path));
    }
}

inline void patch_module(options& settings, flag given) {
    const auto [name, paths] = plain_text::cut(given.value, '=');
    if (name.empty() || paths.empty()) given.reject("expected <module>=<path>");
    // The library refuses a second patch of any other module.
    if (name == "java.base" && std::ranges::count(settings.module_patches, name, &module_patch::module) != 0) {
        given.reject("Cannot specify java.base more than once to --patch-module");
    }
    settings.module_patches.push_back({std::string{name}, plain_text::split(paths, ':')});
}

/// -ea:some.Class or -ea:some.package...
template <bool Enabled>
void direct_assertions(options& settings, flag given) {
    const bool is_package = given.value.ends_with("...");
    const std::string_view name = given.value.substr(0, given.value.size() - (is_package ? 3 : 0));
    settings.assertion_directives.push_back({std::string{name}, is_package, Enabled});
}

}  // namespace vmkit::jdk::flags
