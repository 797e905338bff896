#pragma once

#include <memory_resource>
#include <string>
#include <string_view>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/translator.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/mapping.hpp>

#include "unit/classfile/fixtures.hpp"

namespace vmkit::code::testing {

/// The register code of a static method whose bytecode `write` gives.
class translated {
public:
    translated(std::string_view descriptor, const auto& write)
        : class_{bytes_of(descriptor, write)},
          code{translate({class_.file, class_.file.methods.front(), {}, {}, false}, arena_)} {}

    /// The disassembly, with instructions numbered from 0 in place of their offsets, and "; " between them.
    std::string text() const {
        std::string listing = disassemble(code);
        const flow_graph graph{code};
        std::string numbered;
        for (std::size_t at = listing.find(": ") + 2; at < listing.size(); ++at) {
            if (listing[at] == '\n') {
                at = listing.find(": ", at);
                if (at++ == std::string::npos) break;
                numbered += "; ";
            } else if (listing[at] == '@') {
                std::size_t digits = 0;
                numbered += formatted("@{}", graph.index_at(code.start + std::stoi(listing.substr(at + 1), &digits)));
                at += digits;
            } else {
                numbered += listing[at];
            }
        }
        return numbered;
    }

private:
    static std::vector<std::uint8_t> bytes_of(std::string_view descriptor, const auto& write) {
        classfile::class_builder built{"C"};
        built.major_version = 49;  // The last with jsr and without stack maps.
        write(built.method(classfile::acc_static, "m", descriptor).code(30'000, 30'000));
        return built.build();
    }

    /// Register code is reached through 32-bit pointers.
    mapping low_memory_{4 * mebibyte, MAP_32BIT};
    std::pmr::monotonic_buffer_resource arena_{pointer_at<void>(low_memory_.range().begin), low_memory_.range().size(),
                                               std::pmr::null_memory_resource()};
    classfile::testing::loaded_class class_;

public:
    const body& code;
};

}  // namespace vmkit::code::testing
