#pragma once

namespace expr {

enum class unary { plus, minus, not_ };

enum class binary {
    // As in `arithmetic`:
    add,
    subtract,
    multiply,
    divide,
    remainder,
    // As in `comparison`:
    equal,
    unequal,
    less,
    at_least,
    greater,
    at_most,
    // And the rest:
    power,
    matches,
    between,
    instance_of,
};

/// `?.` gives null for a null target.
enum class navigation { plain, safe };
enum class scan { select_all, select_first, select_last, project };

}  // namespace expr
