#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <vmkit/compiler/fast_paths/paths.hpp>
#include <vmkit/compiler/fast_paths/rules.hpp>
#include <vmkit/compiler/fast_paths/side_effects.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::compiler {

/// Records a heap's fast paths, trusting none. Compiled code then does what the interpreter does, or the VM stops.
template <class Heap>
class checked_paths {
public:
    /// Throws startup_error if a path breaks a rule of `word_machine`.
    explicit checked_paths(Heap& heap) : heap_{heap} {
        for_each_path<Heap>([this]<class Path>(Path) { this->template add<Path>(); });
    }

    const heap_paths& programs() const { return programs_; }

    /// The names of the paths that are called and not inlined, since they may have side effects in C++.
    const std::vector<std::string_view>& called() const { return called_; }

    /// Names an inlined path that would be recorded otherwise now, since it reads C++ state that has changed.
    std::string_view outdated() const {
        std::string_view name;
        for_each_path<Heap>([&]<class Path>(Path) {
            if (name.empty() && this->template is_outdated<Path>()) name = Path::name;
        });
        return name;
    }

private:
    template <class Path>
    void add() {
        word_program& program = programs_.*Path::program;
        if (may_have_side_effects<Path, Heap>()) {
            word_recorder m;
            program = m.finish(Path::call_out(heap_, m));
            called_.push_back(Path::name);
        } else {
            program = record<Path>(heap_);
        }
        if (const auto rule = broken_rule(program, Path::kind); !rule.empty()) {
            throw startup_error{formatted("the fast path of each {} must keep this rule: {}", Path::name, rule)};
        }
    }

    template <class Path>
    bool is_outdated() const {
        return !may_have_side_effects<Path, Heap>() && record<Path>(heap_) != programs_.*Path::program;
    }

    Heap& heap_;
    heap_paths programs_{Heap::object_format, {}, {}, {}};
    std::vector<std::string_view> called_;
};

}  // namespace vmkit::compiler
