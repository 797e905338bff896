#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vmkit/jdk/management/jmx_agent.hpp>
#include <vmkit/jdk/settings/command_line.hpp>
#include <vmkit/jdk/settings/flag_sources.hpp>
#include <vmkit/jdk/settings/flag_tables.hpp>
#include <vmkit/jdk/settings/hotspot_flags.hpp>
#include <vmkit/jdk/settings/installation.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::jdk::flags {

inline const rule* find_rule(const auto& table, std::string_view name) {
    const auto found = std::find_if(table.begin(), table.end(), [name](const rule& each) { return each.name == name; });
    return found == table.end() ? nullptr : &*found;
}

/// Whether each switch that some flags name is left on. It refers to those flags.
class switch_states {
public:
    explicit switch_states(std::span<const std::string> texts) {
        for (const std::string_view text : texts) {
            if (is_switch(text)) is_on_[name_in(text)] = turns_on(text);
        }
    }

    bool is_on(std::string_view name, bool by_default = false) const {
        const auto found = is_on_.find(name);
        return found == is_on_.end() ? by_default : found->second;
    }

    /// Whether `text` is a switch, and a later one has the other sign.
    bool has_undone(std::string_view text) const { return is_switch(text) && is_on(name_in(text)) != turns_on(text); }

private:
    static bool turns_on(std::string_view text) { return text.starts_with("-XX:+"); }
    static bool is_switch(std::string_view text) { return turns_on(text) || text.starts_with("-XX:-"); }
    static std::string_view name_in(std::string_view text) { return text.substr(std::string_view{"-XX:+"}.size()); }

    std::unordered_map<std::string_view, bool> is_on_;
};

/// Which of the two unlocking flags are in force.
struct unlocked_flags {
    bool diagnostic = false;
    bool experimental = false;

    void notice(const std::string& text) {
        const switch_states given{{&text, 1}};
        diagnostic = given.is_on("UnlockDiagnosticVMOptions", diagnostic);
        experimental = given.is_on("UnlockExperimentalVMOptions", experimental);
    }

    void require(flag_lock lock, flag given) const {
        if (lock == flag_lock::diagnostic && !diagnostic) {
            given.reject("it is diagnostic, so -XX:+UnlockDiagnosticVMOptions must come before it");
        }
        if (lock == flag_lock::experimental && !experimental) {
            given.reject("it is experimental, so -XX:+UnlockExperimentalVMOptions must come before it");
        }
    }
};

inline void check_number(flag_type type, flag given) {
    if (type == flag_type::natural) parse_number<std::uint64_t>(given);
    if (type == flag_type::integer) parse_number<std::int64_t>(given);
    if (type == flag_type::real) parse_number<double>(given);
}

/// -XX:+Name, -XX:-Name, -XX:Name=value or -XX:Name:=value. The functions named `apply_...` return whether they knew
/// the flag.
inline bool apply_xx_flag(options& settings, std::string_view text, const unlocked_flags& unlocked) {
    const std::string_view body = text.substr(std::string_view{"-XX:"}.size());
    const bool has_sign = body.starts_with('+') || body.starts_with('-');
    const bool has_value = body.find('=') != body.npos;
    auto [name, value] = plain_text::cut(body.substr(has_sign ? 1 : 0), '=');
    if (has_value && name.ends_with(':')) name.remove_suffix(1);
    const flag given{text, has_sign ? body.substr(0, 1) : value};

    const rule* const as_switch = find_rule(switches, name);
    const rule* const own = as_switch != nullptr ? as_switch : find_rule(values, name);
    const flag_group* const group = find_hotspot_flag(name);
    if (own == nullptr && group == nullptr) return false;
    if (group != nullptr) unlocked.require(group->lock, given);

    if (own != nullptr ? as_switch != nullptr : group->type == flag_type::boolean) {
        if (!has_sign || has_value) given.reject(formatted("expected -XX:+{} or -XX:-{}", name, name));
    } else if (own != nullptr || group->type != flag_type::obsolete) {
        if (has_sign || !has_value) given.reject(formatted("expected -XX:{}=<value>", name));
    }
    if (own != nullptr) {
        own->apply(settings, given);
    } else {
        check_number(group->type, given);
        ignore(settings, given);
    }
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
            key += formatted("{}", std::count_if(settings.properties.begin(), settings.properties.end(), is_earlier));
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

inline bool apply_flag(options& settings, std::string_view text, const unlocked_flags& unlocked) {
    if (const rule* const word = find_rule(words, text)) {
        word->apply(settings, {text, {}});
        return true;
    }
    if (text.starts_with("-XX:") && apply_xx_flag(settings, text, unlocked)) return true;
    if (defines_module_property(text)) {
        ignore_because(settings, text, "that property is reserved for the module options");
        return true;
    }
    for (const rule& known : prefixes) {
        if (!text.starts_with(known.name)) continue;
        known.apply(settings, {text, text.substr(known.name.size())});
        return true;
    }
    return apply_module_option(settings, text);
}

inline startup_error unrecognized(std::string_view text) {
    if (!text.starts_with("-XX:")) return startup_error{formatted("Unrecognized option: {}", text)};
    const bool has_sign = text.starts_with("-XX:+") || text.starts_with("-XX:-");
    return startup_error{formatted("Unrecognized VM option '{}'", text.substr(has_sign ? 5 : 4))};
}

/// What the launcher adds on its own, which RuntimeMXBean leaves out.
inline bool comes_from_launcher(std::string_view text) {
    return text.starts_with("-Djava.class.path=") || text.starts_with("-Dsun.java.command=") ||
           text.starts_with("-Dsun.java.launcher");
}

/// Settles `java_home`, whose image may hold flags too, and fills `input_arguments`. Returns the flags of all sources.
inline std::vector<std::string> take_flags(options& settings) {
    std::vector<std::string> given = gather_flags(settings);
    settings.arguments.clear();
    for (const std::string& text : given) {
        if (text.starts_with("-Djava.home=")) settings.java_home = plain_text::cut(text, '=').after;
    }
    const installation installed = find_installation(settings);
    settings.java_home = installed.home;
    settings.jdk_version = installed.version;
    const std::vector<std::string> linked = split_flags("the JDK's image", flags_in_image(settings.java_home));
    given.insert(given.begin(), linked.begin(), linked.end());

    std::vector<std::string> texts;
    for (const std::string& word : read_settings_file(given)) {
        settings.input_arguments.push_back(word);
        texts.push_back("-XX:" + word);
    }
    for (std::string& text : given) {
        if (!comes_from_launcher(text)) settings.input_arguments.push_back(text);
        texts.push_back(std::move(text));
    }
    return texts;
}

inline void apply_flags(options& settings, const std::vector<std::string>& texts) {
    const switch_states last{texts};
    const bool lenient = settings.ignore_unrecognized || last.is_on("IgnoreUnrecognizedVMOptions");
    const bool echoes = last.is_on("PrintVMOptions");
    settings.print_warnings = last.is_on("PrintWarnings", settings.print_warnings);
    unlocked_flags unlocked;
    for (const std::string& text : texts) {
        if (echoes && text.starts_with("-XX:")) {
            print_to(stdout, settings.hooks, formatted("VM option '{}'\n", text.substr(4)));
        }
        if (!last.has_undone(text) && !apply_flag(settings, text, unlocked) && !lenient) throw unrecognized(text);
        unlocked.notice(text);
    }
}

/// A size of 0 passes: it lets the VM choose.
inline void check_size(std::string_view what, std::size_t bytes, std::string_view least, std::string_view most) {
    const auto refuse = [&](std::string_view problem, std::string_view limit) {
        throw startup_error{formatted("The {} of {} bytes is too {}{}", what, bytes, problem, limit)};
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
        throw startup_error{
            formatted("The initial heap size (-Xms) of {} bytes is larger than the maximum heap size (-Xmx) of {}",
                      settings.initial_heap, settings.max_heap)};
    }
    if (settings.survivor_ratio == 0) throw startup_error{"-XX:SurvivorRatio must be at least 1"};
    if (settings.max_tenuring_threshold > 16) throw startup_error{"-XX:MaxTenuringThreshold must be at most 16"};
    const auto is_percentage = [](double number) { return number >= 0 && number <= 100; };
    if (!is_percentage(settings.max_ram_percentage) || !is_percentage(settings.min_ram_percentage) ||
        !is_percentage(settings.initial_ram_percentage)) {
        throw startup_error{"-XX:MaxRAMPercentage, MinRAMPercentage and InitialRAMPercentage must be from 0 to 100"};
    }
}

}  // namespace vmkit::jdk::flags

namespace vmkit::jdk {

VMKIT_DECL options options_from(const JavaVMInitArgs& init_args) {
    options settings{.ignore_unrecognized = init_args.ignoreUnrecognized != JNI_FALSE};
    host_hooks& hooks = settings.hooks;
    for (jint index = 0; index < init_args.nOptions; ++index) {
        const JavaVMOption& option = init_args.options[index];
        if (option.optionString == nullptr) throw startup_error{formatted("Option {} has a null optionString", index)};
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
    flags::apply_flags(given, flags::take_flags(given));
    if (!given.java_agents.empty()) flags::apply_module_option(given, "--add-modules=java.instrument");
    if (management::wants_jmx_agent(given)) {
        flags::apply_module_option(given, formatted("--add-modules={}", management::jmx_agent_module));
    }
    flags::check_limits(given);
    if (given.stack_size == 0) given.stack_size = options{}.stack_size;
    if (given.max_heap != 0 && given.young_size >= given.max_heap) {
        flags::ignore_because(given, "-Xmn", "it leaves no room for old objects within -Xmx");
        given.young_size = 0;
    }
    return given;
}

}  // namespace vmkit::jdk
