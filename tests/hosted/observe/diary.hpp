#pragma once

#include <algorithm>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/observe/concept.hpp>
#include <vmkit/support/formatted.hpp>

namespace observe_tests {

using namespace vmkit::observe;

/// A line for each event.
class diary {
public:
    /// Call it once the VM has ended.
    std::vector<std::string> lines_starting(std::string_view prefix) const {
        std::vector<std::string> found;
        for (const std::string& line : lines) {
            if (line.starts_with(prefix)) found.push_back(line.substr(prefix.size()));
        }
        return found;
    }

    std::vector<std::string> lines;

protected:
    template <class... Parts>
    void note(fmt::format_string<const Parts&...> pattern, const Parts&... parts) {
        const std::scoped_lock alone{mutex_};
        lines.push_back(vmkit::formatted(pattern, parts...));
    }

private:
    std::mutex mutex_;
};

struct cold_diary : diary {
    static const char* outcome(bool succeeded) { return succeeded ? "" : " failed"; }

    void on_vm_start(const vm_start& event) { note("start {}", event.settings.class_path.front()); }
    void on_vm_end(const vm_end&) { note("end"); }

    void on_class_request(const class_request& event) { note("{}: ask {}", event.type.text(), event.loader); }
    void on_class_load(const class_load& event) { note("{}: load {}", event.type.text(), event.loader); }
    void on_class_verification(const class_verification& e) {
        note("{}: verify{}", e.type.text(), outcome(e.succeeded));
    }
    void on_class_preparation(const class_preparation& event) { note("{}: prepare", event.type.text()); }
    void on_class_resolution(const class_resolution& e) { note("{}: {} {}", e.type.text(), e.kind, e.symbol); }
    void on_class_initialization_start(const class_initialization_start& e) { note("{}: begin", e.type.text()); }
    void on_class_initialization(const class_initialization& e) {
        note("{}: ready{}", e.type.text(), outcome(e.succeeded));
    }
    void on_class_unload(const class_unload& event) { note("unload {}", event.type.text()); }

    void on_compilation_request(const compilation_request& e) {
        note("{} queue {}", e.code.method.text(), e.code.backend);
    }
    void on_compilation(const compilation& event) {
        if (event.code_size != 0) note("{} compile {}", event.code.method.text(), event.code.backend);
    }
    void on_stack_replacement(const stack_replacement& e) { note("{} enter {}", e.code.method.text(), e.code.backend); }
    void on_deoptimization(const deoptimization& event) { note("{} leave: {}", event.method.text(), event.reason); }
    void on_code_retirement(const code_retirement& e) { note("{} give up: {}", e.code.method.text(), e.reason); }

    void on_thread_start(const thread_start& event) {
        note("thread {}{}", event.name, event.is_daemon ? " daemon" : " starts");
    }
    void on_thread_end(const thread_end& event) { note("thread {} ends", event.name); }
    void on_contention(const contention& event) { note("blocked on {}", event.type.text()); }
};

struct heap_census {
    void on_allocation(const allocation& event) {
        if (event.type.internal == "Subject$Cell") ++cells;
        if (event.type.internal == "[LSubject$Cell;") array_size = event.size;
    }
    void on_allocation_sample(const allocation_sample& event) {
        if (event.type.internal == "Subject$Cell") sampled_cell_bytes += event.weight;
    }
    void on_collection(const collection& event) { collections.push_back(event); }
    void on_safepoint(const safepoint& event) { safepoints.push_back(event); }

    int cells = 0;
    std::uint64_t sampled_cell_bytes = 0;
    std::size_t array_size = 0;
    std::vector<collection> collections;
    std::vector<safepoint> safepoints;
};

struct call_diary : diary {
    void on_method_entry(const method_entry& event) { follow(event.method, "enter "); }
    void on_method_exit(const method_exit& event) { follow(event.method, event.by_exception ? "throw " : "return "); }

    void follow(const method_name& called, const char* what) {
        if (called.holder.internal.starts_with("Subject$")) note("{} {}{}", called.holder.text(), what, called.name);
    }
};

}  // namespace observe_tests
