#pragma once

#include <unistd.h>

#include <array>
#include <ctime>
#include <string>
#include <vmkit/jdk/settings/flag_actions.hpp>

/// What -Xlog and -Xloggc do to the options.
namespace vmkit::jdk::flags {

/// %p stands for the process id, and %t for the time.
inline std::string log_file_name(std::string_view pattern) {
    std::string name = plain_text::replace_all(pattern, "%p", formatted("{}", ::getpid()));
    if (name.find("%t") == name.npos) return name;
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    std::array<char, 32> time{};
    std::strftime(time.data(), time.size(), "%F_%H-%M-%S", ::localtime_r(&now, &parts));
    return plain_text::replace_all(name, "%t", time.data());
}

/// [file=]name[:decorators[:filecount=N,filesize=SIZE]], where quotes keep a name with colons together.
inline log_output parse_log_output(flag given) {
    std::string_view text = given.value;
    if (text.starts_with("file=")) text.remove_prefix(std::string_view{"file="}.size());
    auto [name, rest] = plain_text::cut(text, ':');
    if (text.starts_with('"')) {
        const auto quoted = plain_text::cut(text.substr(1), '"');
        name = quoted.before;
        rest = plain_text::cut(quoted.after, ':').after;
    }

    log_output output;
    if (!name.empty()) output.name = log_file_name(name);
    for (const std::string& option : plain_text::split(plain_text::cut(rest, ':').after, ',')) {
        const auto [key, value] = plain_text::cut(option, '=');
        if (key == "filecount") {
            output.file_count = parse_number<unsigned>({given.text, value});
        } else if (key == "filesize") {
            output.file_size = parse_size({given.text, value});
        } else if (!key.empty()) {
            given.reject("an output's options are filecount and filesize");
        }
    }
    return output;
}

/// tags[=level]
inline void select_log(options& settings, std::string_view selection, const log_output& output) {
    auto [tags, level] = plain_text::cut(selection, '=');
    if (tags.ends_with('*')) tags.remove_suffix(1);
    const bool enabled = level != "off" && level != "error" && level != "warning";
    // Switching a log off for one output leaves it on for another.
    const auto set_log = [&](bool& is_on, log_output& destination) {
        if (enabled) destination = output;
        if (destination.name == output.name) is_on = enabled;
    };
    const bool all_off = tags == "all" && !enabled;
    if (tags == "gc" || all_off) set_log(settings.log_gc, settings.gc_log);
    if (tags == "gc+age" || all_off) set_log(settings.log_gc_age, settings.gc_log);
    if (tags == "class+load" || all_off) set_log(settings.verbose_class, settings.class_log);
    if (tags == "class+init" || all_off) set_log(settings.log_class_init, settings.class_log);
    if (enabled && tags != "gc" && tags != "gc+age" && tags != "class+load" && tags != "class+init") {
        ignore_because(settings, formatted("-Xlog:{}", selection),
                       "the logs are gc, gc+age, class+load and class+init");
    }
}

/// -Xlog:selection,...[:output]
inline void select_logs(options& settings, flag given) {
    if (given.value == "help") {
        throw early_exit{
            "-Xlog:TAGS[=LEVEL],...[:OUTPUT[:DECORATORS[:filecount=N,filesize=SIZE]]]\n"
            "The tags are gc, gc+age, class+load and class+init. An output is stdout, stderr or a file."};
    }
    if (given.value == "disable") {
        settings.log_gc = settings.log_gc_age = settings.verbose_class = settings.log_class_init = false;
        settings.gc_log = settings.class_log = {};
        return;
    }
    const auto [selections, rest] = plain_text::cut(given.value, ':');
    const log_output output = parse_log_output({given.text, rest});
    for (const std::string& selection : plain_text::split(selections, ',')) select_log(settings, selection, output);
}

inline void log_gc_to_file(options& settings, flag given) {
    if (given.value.empty()) given.reject("the file's name is missing");
    select_log(settings, "gc", {.name = log_file_name(given.value)});
}

}  // namespace vmkit::jdk::flags
