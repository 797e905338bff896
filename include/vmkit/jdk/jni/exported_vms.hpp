#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/options.hpp>

/// The compositions in one libjvm.so, and the choice among them.
namespace vmkit::jdk {

struct composition {
    /// Makes a runtime that is never destroyed.
    runtime& (*assemble)(options);
    std::string (*describe)();
};

template <class... Vms>
constexpr std::array<composition, sizeof...(Vms)> compositions_of{{{&Vms::assemble, &Vms::describe}...}};

struct exported_vms {
    std::span<const composition> compositions;
    /// The arguments of VMKIT_EXPORT_JVM, as they were written.
    std::string_view spelling;

    /// The spelling of each composition.
    std::vector<std::string_view> names() const;

    struct assembled {
        runtime& vm;
        const composition& source;
    };

    /// The one that `settings` names, or else the first in which the heap fits. Throws startup_error.
    assembled assemble(const options& settings) const;
};

}  // namespace vmkit::jdk
