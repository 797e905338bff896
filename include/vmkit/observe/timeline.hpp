#pragma once

#include <unistd.h>

#include <chrono>
#include <concepts>
#include <initializer_list>
#include <mutex>
#include <string>
#include <string_view>

// Only the escaping is wanted. The public `write_json` would quote every number, and with Boost 1.74 its header puts
// `_1` in the user's global namespace, with a deprecation notice. Boost.JSON needs 1.75, and Debian 12 has 1.74.
#include <boost/property_tree/json_parser/error.hpp>
// The writer needs the error type above.
#include <boost/property_tree/json_parser/detail/write.hpp>

#include <vmkit/observe/output_file.hpp>
#include <vmkit/runtime/events.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::observe {

/// Streams entries to a file in the Trace Event Format, each on the track of the thread that adds it. Any thread may.
/// The file is that format's bare array, whose closing bracket is optional.
class timeline {
public:
    using time_point = events::clock::time_point;

    /// A member of an entry's `args`, as JSON.
    struct detail {
        detail(std::string_view key, std::string_view text) : json{formatted("{}:{}", quoted(key), quoted(text))} {}
        detail(std::string_view key, std::integral auto number)
            : json{formatted("{}:{}", quoted(key), literal(number))} {}

        std::string json;
    };
    using details = std::initializer_list<detail>;

    /// As `output_file`. Times count from `origin`.
    timeline(const options& settings, std::string_view key, std::string path, time_point origin)
        : file_{settings, key, std::move(path)}, origin_{origin} {
        file_.write("[");
    }
    timeline(const timeline&) = delete;
    timeline& operator=(const timeline&) = delete;
    ~timeline() { file_.write("\n]\n"); }

    void name_process(std::string_view name) { add('M', "", "process_name", origin_, "", {{"name", name}}); }
    void name_thread(std::string_view name) { add('M', "", "thread_name", origin_, "", {{"name", name}}); }

    /// Of two slices of one thread, one lies within the other or they are apart.
    void slice(std::string_view category, std::string_view name, events::interval time, details more = {}) {
        add('X', category, name, time.started, formatted("{}{}", R"(,"dur":)", microseconds(time.duration())), more);
    }

    void instant(std::string_view category, std::string_view name, details more = {}) {
        add('i', category, name, events::clock::now(), R"(,"s":"t")", more);
    }

    /// A graph for each of `series`, which are numbers.
    void counter(std::string_view name, time_point time, details series) { add('C', "", name, time, "", series); }

private:
    static std::string quoted(std::string_view text) {
        return formatted("\"{}\"", boost::property_tree::json_parser::create_escapes(std::string{text}));
    }

    static std::string literal(bool truth) { return truth ? "true" : "false"; }
    static std::string literal(std::integral auto number) { return std::to_string(number); }
    static std::string microseconds(std::chrono::duration<double, std::micro> time) {
        return formatted("{:.3f}", time.count());
    }

    void add(char phase, std::string_view category, std::string_view name, time_point time, std::string_view extra,
             details more) {
        std::string args;
        for (const detail& each : more) args += formatted("{}{}", args.empty() ? "" : ",", each.json);
        const std::string entry =
            formatted("{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}}}}}", R"({"ph":")", phase, R"(","cat":)", quoted(category),
                      R"(,"name":)", quoted(name), R"(,"pid":)", process_, R"(,"tid":)", ::gettid(), R"(,"ts":)",
                      microseconds(time - origin_), extra, R"(,"args":{)", args);

        const std::scoped_lock alone{mutex_};
        file_.write(std::exchange(separator_, ",\n"));
        file_.write(entry);
    }

    std::mutex mutex_;
    output_file file_;
    std::string_view separator_ = "\n";
    const time_point origin_;
    const pid_t process_ = ::getpid();
};

}  // namespace vmkit::observe
