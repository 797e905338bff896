#pragma once

#include <cstddef>
#include <string_view>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::compiler {

/// What an inlining or tiering policy is told of a method. The texts last until its class is unloaded.
struct method_summary {
    /// In the class file's form: java/lang/String.
    std::string_view class_name{};
    std::string_view name{};
    std::string_view descriptor{};
    /// In bytes. A native method has none.
    std::size_t bytecode_size = 0;
    /// The bytes of its current optimised code, or 0.
    std::size_t optimized_size = 0;
};

method_summary summary_of(const method& described);

}  // namespace vmkit::compiler
