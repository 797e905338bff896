#pragma once

#include <cstddef>
#include <cstdint>

namespace expr {

/// When an expression compiles itself.
enum class mode {
    /// Only on request.
    off,
    /// After its first run. A changed type is then the caller's error.
    immediate,
    /// After `runs_before_compiling` runs. A changed type sends it back to the interpreter, to learn and compile anew.
    mixed,
};

/// What an expression may do beyond using the public instance members of the objects that it is given.
struct permissions {
    /// `T(...)`, and static members. That includes `T(Runtime).getRuntime().exec(...)`.
    bool types = false;
    /// `new`. That includes `new java.io.FileOutputStream(...)`.
    bool construction = false;
    /// Objects such as classes, loaders, modules, methods and method handles.
    bool reflection = false;

    static constexpr permissions everything() { return {.types = true, .construction = true, .reflection = true}; }
};

struct options {
    mode compile = mode::off;
    permissions allow{};
    /// For one evaluation: the elements that its selections and projections visit, and the size of what they make.
    std::int64_t max_work = 10'000'000;
};

inline constexpr unsigned runs_before_compiling = 100;
/// After this many declined compilations and changed types, an expression no longer compiles itself.
inline constexpr unsigned max_failed_attempts = 100;
inline constexpr unsigned classes_per_loader = 100;

inline constexpr std::size_t max_source_bytes = 100'000;
/// Of brackets, and of the tree, in which each operator of `1 + 2 + 3` and each step of `a.b.c` is a level.
inline constexpr unsigned max_depth = 200;
/// A larger expression stays interpreted.
inline constexpr std::size_t max_compiled_nodes = 500;

}  // namespace expr
