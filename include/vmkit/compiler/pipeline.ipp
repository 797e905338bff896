#pragma once

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <string>
#include <vector>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/ir/printing.hpp>
#include <vmkit/compiler/ir/verifier.hpp>
#include <vmkit/compiler/pass_times.hpp>
#include <vmkit/compiler/pipeline.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/fatal.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::compiler {
namespace detail {

/// Shows and checks a graph between passes, as the options say.
class pipeline_observer {
public:
    explicit pipeline_observer(const ir::graph& observed)
        : graph_{observed},
          job_{observed.job()},
          settings_{job_.around.vm.settings},
          is_shown_{(settings_.print_ir || !settings_.print_ir_graph.empty()) &&
                    is_printed(job_.around.vm, job_.root)} {}

    void after(std::string_view step, bool has_changed) {
        if (is_shown_ && has_changed && settings_.print_ir) {
            std::fputs(formatted("--- {}\n{}", title(step), to_text(graph_)).c_str(), stdout);
            std::fflush(stdout);
        }
        if (is_shown_ && has_changed && !settings_.print_ir_graph.empty()) write_graphviz(step);
        if (settings_.verify_ir) {
            if (const auto flaw = find_flaw(graph_)) fatal(formatted("in the graph of {}: {}", title(step), *flaw));
        }
        ++steps_done_;
    }

private:
    std::string method_name() const { return formatted("{}.{}", job_.root.holder->external_name(), job_.root.name()); }

    std::string title(std::string_view step) const {
        return formatted("{}{}{} after {}", method_name(), job_.root.descriptor(),
                         job_.loop != nullptr ? " at a loop" : "", step);
    }

    /// The files of one compilation sort together and in order, after those of earlier ones.
    void write_graphviz(std::string_view step) const {
        constexpr std::size_t longest_name = 160;
        const auto start = std::chrono::duration_cast<std::chrono::microseconds>(started_ - job_.around.vm.started);
        std::string name = formatted("{}-{}{}{}-{}.dot", method_name().substr(0, longest_name), start.count(),
                                     steps_done_ < 10 ? "-0" : "-", steps_done_, step);
        const auto is_awkward = [](unsigned char each) {
            return std::isalnum(each) == 0 && each != '.' && each != '-';
        };
        std::replace_if(name.begin(), name.end(), is_awkward, '_');

        std::error_code reported_by_fopen;
        std::filesystem::create_directories(settings_.print_ir_graph, reported_by_fopen);
        const std::string path = formatted("{}/{}", settings_.print_ir_graph, name);
        std::FILE* const file = std::fopen(path.c_str(), "we");
        const bool is_written = file != nullptr && std::fputs(to_graphviz(graph_, title(step)).c_str(), file) >= 0;
        if ((file != nullptr && std::fclose(file) != 0) || !is_written) {
            std::fprintf(stderr, "vmkit: warning: cannot write %s: %s\n", path.c_str(), std::strerror(errno));
        }
    }

    const ir::graph& graph_;
    const compilation& job_;
    const options& settings_;
    const bool is_shown_;
    const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    unsigned steps_done_ = 0;
};

}  // namespace detail

VMKIT_DECL void run_pipeline(ir::graph& graph, std::span<const pipeline_step> steps) {
    pass_times* const times = graph.job().around.times;
    const std::vector<std::string>& skipped = graph.job().around.vm.settings.skipped_passes;
    detail::pipeline_observer observer{graph};
    observer.after("build_graph", true);
    // The steps from here on have all had their turn with the graph as it is now.
    const pipeline_step* last_change = steps.data();
    for (const pipeline_step& step : steps) {
        const auto is_same = [&](const pipeline_step& earlier) { return earlier.run == step.run; };
        if (std::any_of(last_change, &step, is_same) || std::ranges::count(skipped, step.name) != 0) continue;
        const auto started = std::chrono::steady_clock::now();
        const bool has_changed = step.run(graph);
        if (times != nullptr) times->add(step.name, std::chrono::steady_clock::now() - started);
        observer.after(step.name, has_changed);
        if (has_changed) last_change = &step;
    }
}

}  // namespace vmkit::compiler
