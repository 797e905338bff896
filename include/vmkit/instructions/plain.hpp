#pragma once

#include <vmkit/instructions/concept.hpp>

namespace vmkit::instructions {

/// One handler for each instruction of the register code.
struct plain {
    using axis = instructions::axis;
    using set = code::instruction_set;
    static std::string name() { return "instructions::plain"; }
};

}  // namespace vmkit::instructions
