#pragma once

#include <algorithm>
#include <cstdlib>
#include <vmkit/jdk/management/jmx_agent.hpp>
#include <vmkit/jdk/settings/command_line.hpp>
#include <vmkit/jdk/settings/flag_tables.hpp>
#include <vmkit/jdk/settings/hotspot_flags.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::jdk::flags {

/// The functions named `apply_...` return whether they knew the flag.
inline bool apply_named(options& settings, const auto& table, std::string_view name, flag given) {
    for (const rule& known : table) {
        if (known.name != name) continue;
        known.apply(settings, given);
        return true;
    }
    return false;
}

inline bool apply_xx_flag(options& settings, std::string_view text) {
    const std::string_view body = text.substr(std::string_view{"-XX:"}.size());
    const bool has_sign = body.starts_with('+') || body.starts_with('-');
    const auto [name, value] = plain_text::cut(body.substr(has_sign ? 1 : 0), '=');
    const bool has_value = body.find('=') != body.npos;
    const flag given{text, has_sign ? body.substr(0, 1) : value};

    const auto is_named = [wanted = name](const rule& known) { return known.name == wanted; };
    if (std::any_of(switches.begin(), switches.end(), is_named)) {
        if (!has_sign || has_value) given.reject(concat("expected -XX:+", name, " or -XX:-", name));
        return apply_named(settings, switches, name, given);
    }
    if (std::any_of(values.begin(), values.end(), is_named)) {
        if (has_sign || !has_value) given.reject(concat("expected -XX:", name, "=<value>"));
        return apply_named(settings, values, name, given);
    }
    if (!is_ignored_name(name)) return false;
    ignore(settings, given);
    return true;
}

inline bool apply_module_option(options& settings, std::string_view text) {
    for (const module_rule& known : module_options) {
        if (!text.starts_with(known.name)) continue;
        std::string key{known.property};
        if (key.ends_with('.')) {
            const auto is_earlier = [&known](const system_property& other) {
                return other.key.starts_with(known.property);
            };
            key += concat(std::count_if(settings.properties.begin(), settings.properties.end(), is_earlier));
        }
        settings.properties.push_back({key, std::string{text.substr(known.name.size())}});
        return true;
    }
    return false;
}

/// Whether `text` defines a property that only a module option may set.
inline bool defines_module_property(std::string_view text) {
    if (!text.starts_with("-Djdk.module.")) return false;
    const std::string_view key = plain_text::cut(text.substr(2), '=').before;
    const auto is_its_property = [key](const module_rule& known) {
        return known.property.ends_with('.') ? key.starts_with(known.property) : key == known.property;
    };
    return key.starts_with("jdk.module.patch.") ||
           std::any_of(module_options.begin(), module_options.end(), is_its_property);
}

inline bool apply_flag(options& settings, std::string_view text) {
    if (text.starts_with("-XX:") && apply_xx_flag(settings, text)) return true;
    if (defines_module_property(text)) {
        ignore_because(settings, text, "that property is reserved for the module options");
        return true;
    }
    for (const rule& known : prefixes) {
        if (!text.starts_with(known.name)) continue;
        known.apply(settings, {text, text.substr(known.name.size())});
        return true;
    }
    return apply_named(settings, words, text, {text, {}}) || apply_module_option(settings, text);
}

inline startup_error unrecognized(std::string_view text) {
    if (!text.starts_with("-XX:")) return startup_error{concat("Unrecognized option: ", text)};
    const bool has_sign = text.starts_with("-XX:+") || text.starts_with("-XX:-");
    return startup_error{concat("Unrecognized VM option '", text.substr(has_sign ? 5 : 4), "'")};
}

/// What the launcher adds on its own, which RuntimeMXBean leaves out.
inline bool comes_from_launcher(std::string_view text) {
    return text.starts_with("-Djava.class.path=") || text.starts_with("-Dsun.java.command=") ||
           text.starts_with("-Dsun.java.launcher");
}

inline void append_from_environment(std::vector<std::string>& texts, const options& settings, const char* variable) {
    const char* const value = secure_getenv(variable);  // Nobody passes flags to a setuid program this way.
    if (value == nullptr) return;
    notify(settings, "Picked up %s: %s\n", variable, value);
    for (std::string& text : split_flags(variable, value)) texts.push_back(std::move(text));
}

/// A size of 0 passes: it lets the VM choose.
inline void check_size(std::string_view what, std::size_t bytes, std::string_view least, std::string_view most) {
    const auto refuse = [&](std::string_view problem, std::string_view limit) {
        throw startup_error{concat("The ", what, " of ", bytes, " bytes is too ", problem, limit)};
    };
    if (bytes != 0 && bytes < parse_size({least, least})) refuse("small: specify at least ", least);
    if (bytes > parse_size({most, most})) refuse("large: specify at most ", most);
}

inline void check_limits(const options& settings) {
    constexpr std::string_view half_the_address_space = "64t";
    check_size("maximum heap size (-Xmx)", settings.max_heap, "2m", half_the_address_space);
    check_size("initial heap size (-Xms)", settings.initial_heap, "1m", half_the_address_space);
    check_size("young generation size (-Xmn)", settings.young_size, "1", half_the_address_space);
    check_size("memory size (-XX:MaxRAM)", settings.max_ram, "1", half_the_address_space);
    check_size("thread stack size (-Xss)", settings.stack_size, "136k", "1g");
    check_size("code cache size (-XX:ReservedCodeCacheSize)", settings.reserved_code_cache_size, "1m", "2g");

    if (settings.max_heap != 0 && settings.initial_heap > settings.max_heap) {
        throw startup_error{concat("The initial heap size (-Xms) of ", settings.initial_heap,
                                   " bytes is larger than the maximum heap size (-Xmx) of ", settings.max_heap)};
    }
    if (settings.survivor_ratio == 0) throw startup_error{"-XX:SurvivorRatio must be at least 1"};
    if (settings.max_tenuring_threshold > 16) throw startup_error{"-XX:MaxTenuringThreshold must be at most 16"};
    const bool is_percentage = settings.max_ram_percentage > 0 && settings.max_ram_percentage <= 100;
    if (!is_percentage) throw startup_error{"-XX:MaxRAMPercentage must be above 0 and at most 100"};
}

}  // namespace vmkit::jdk::flags

namespace vmkit::jdk {

VMKIT_DECL options options_from(const JavaVMInitArgs& init_args) {
    options settings{.ignore_unrecognized = init_args.ignoreUnrecognized != JNI_FALSE};
    host_hooks& hooks = settings.hooks;
    for (jint index = 0; index < init_args.nOptions; ++index) {
        const JavaVMOption& option = init_args.options[index];
        if (option.optionString == nullptr) throw startup_error{concat("Option ", index, " has a null optionString")};
        const std::string_view text = option.optionString;
        if (text == "exit") {
            hooks.exit = reinterpret_cast<decltype(hooks.exit)>(option.extraInfo);
        } else if (text == "abort") {
            hooks.abort = reinterpret_cast<decltype(hooks.abort)>(option.extraInfo);
        } else if (text == "vfprintf") {
            hooks.vfprintf = reinterpret_cast<decltype(hooks.vfprintf)>(option.extraInfo);
        } else {
            settings.arguments.emplace_back(text);
        }
    }
    return settings;
}

VMKIT_DECL options resolve_options(options given) {
    std::vector<std::string> texts;
    flags::append_from_environment(texts, given, "JAVA_TOOL_OPTIONS");
    texts.insert(texts.end(), given.arguments.begin(), given.arguments.end());
    flags::append_from_environment(texts, given, "_JAVA_OPTIONS");
    given.arguments.clear();

    bool lenient = false;
    for (const std::string& text : texts) {
        if (text == "-XX:+IgnoreUnrecognizedVMOptions") lenient = true;
        if (text == "-XX:-IgnoreUnrecognizedVMOptions") lenient = false;
        if (text == "-XX:+PrintWarnings") given.print_warnings = true;
        if (text == "-XX:-PrintWarnings") given.print_warnings = false;
    }
    for (const std::string& text : texts) {
        if (!flags::apply_flag(given, text) && !lenient && !given.ignore_unrecognized) throw flags::unrecognized(text);
        if (!flags::comes_from_launcher(text)) given.input_arguments.push_back(text);
    }

    if (!given.java_agents.empty()) flags::apply_module_option(given, "--add-modules=java.instrument");
    if (management::wants_jmx_agent(given)) {
        flags::apply_module_option(given, concat("--add-modules=", management::jmx_agent_module));
    }
    flags::check_limits(given);
    if (given.stack_size == 0) given.stack_size = options{}.stack_size;
    if (given.max_heap != 0 && given.young_size >= given.max_heap) {
        flags::ignore_because(given, "-Xmn", "it leaves no room for old objects within -Xmx");
        given.young_size = 0;
    }
    return given;
}

VMKIT_DECL std::vector<std::string> split_flags(std::string_view variable, std::string_view value) {
    constexpr std::string_view white_space = " \t\n\v\f\r";
    std::vector<std::string> texts;
    bool in_flag = false;
    char open_quote = 0;
    for (const char character : value) {
        if (open_quote == 0 && white_space.find(character) != white_space.npos) {
            in_flag = false;
            continue;
        }
        if (!in_flag) texts.emplace_back();
        in_flag = true;
        if (character == open_quote) {
            open_quote = 0;
        } else if (open_quote == 0 && (character == '"' || character == '\'')) {
            open_quote = character;
        } else {
            texts.back() += character;
        }
    }
    if (open_quote != 0) throw startup_error{concat("Unmatched quote in ", variable)};
    return texts;
}

}  // namespace vmkit::jdk
