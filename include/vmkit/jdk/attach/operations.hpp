#pragma once

#include <array>
#include <string>

#include <vmkit/runtime/fwd.hpp>

/// What an attached tool can ask for.
namespace vmkit::jdk::attach {

struct request {
    std::string operation;
    std::array<std::string, 3> arguments;
};

struct reply {
    bool succeeded;
    std::string text;
};

/// A failure, with any Java exception, becomes the reply.
reply perform(thread& self, const request& asked);

}  // namespace vmkit::jdk::attach
