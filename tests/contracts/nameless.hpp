#pragma once

#include <string>

/// Breaks the one law that every axis has.
template <class Policy>
struct nameless : Policy {
    static std::string name() { return ""; }
};
