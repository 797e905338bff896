#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <expression/syntax/operators.hpp>

namespace expr {

/// What a phrase can be. The comments name its parts.
namespace form {

struct literal {
    std::variant<std::nullptr_t, bool, std::int32_t, std::int64_t, float, double, std::string> known;
};
struct root {};
/// Of the innermost selection or projection.
struct element {};
struct variable {
    std::string name;
};
/// The arguments of a function that the host has defined.
struct function {
    std::string name;
    /// Of the name, in bytes.
    std::size_t offset;
};
/// The condition and the two values.
struct choice {};
struct conjunction {};
struct disjunction {};
struct elvis {};
/// The target.
struct property {
    std::string name;
    navigation how;
};
/// The target, and then the arguments.
struct call {
    std::string name;
    navigation how;
};
/// The target and the key. A key that is a bare name follows again, as a string.
struct index {};
/// The source and the body.
struct scanning {
    scan kind;
    navigation how;
};
struct list {};
struct type_reference {
    std::string name;
};
/// The arguments.
struct construction {
    std::string type_name;
};
/// The two or more pieces of a template.
struct text {};

using any = std::variant<literal, root, element, variable, function, unary, binary, choice, conjunction, disjunction,
                         elvis, property, call, index, scanning, list, type_reference, construction, text>;

}  // namespace form

/// A part of the source as it was written. It needs no VM: nodes/building.hpp makes the nodes that do.
struct phrase {
    explicit phrase(form::any its_form, std::vector<phrase> its_parts = {})
        : what{std::move(its_form)}, parts{std::move(its_parts)} {
        for (const phrase& each : parts) height = std::max(height, each.height + 1);
    }

    form::any what;
    std::vector<phrase> parts;
    unsigned height = 1;
};

}  // namespace expr
