#include <catch2/catch.hpp>

#include <random>

#include <vmkit/classfile/null_pointer_message.hpp>

#include "fixtures.hpp"

namespace vmkit::classfile::testing {

using enum opcode;

TEST_CASE("a class that is cut short or has bytes to spare is refused, trusted or not") {
    const read_options options{.trusted = GENERATE(false, true)};
    std::vector<std::uint8_t> bytes = rich_class();
    for (auto end = bytes.begin(); end != bytes.end(); ++end) {
        REQUIRE(verdict({bytes.begin(), end}, options) == "format: Truncated class file");
    }
    bytes.push_back(0);
    CHECK_VERDICT("format: Extra bytes", verdict(bytes, options));
}

TEST_CASE("a mutated class is refused with an error, or else all of it can be read") {
    const std::vector<std::uint8_t> original = rich_class();
    std::mt19937 random{17};
    std::map<std::string, int> outcomes;
    for (int round = 0; round < 5000; ++round) {
        CAPTURE(round);
        std::vector<std::uint8_t> bytes = original;
        bytes[random() % bytes.size()] ^= static_cast<std::uint8_t>(1u << random() % 8);
        const std::string outcome = verdict(bytes);
        ++outcomes[outcome.substr(0, outcome.find(':'))];
        if (outcome != "ok") continue;

        const loaded_class loaded{bytes};
        const class_file& file = loaded.file;
        for (const member& field : file.fields)
            REQUIRE_NOTHROW(file.has_annotation(field, "LB;"), file.signature(field));
        for (const inner_class row : file.inner_classes()) REQUIRE_NOTHROW(file.pool.class_name(row.inner_class_index));
        const code_attribute code = file.code(file.methods[0]).value();
        for (std::size_t bci = 0; has_stack_maps(file) && bci < code.bytes.size();
             bci += instruction_length(code.bytes, bci)) {
            REQUIRE_NOTHROW(file.line_number(code, bci), null_pointer_message(file, file.methods[0], bci));
        }
    }
    CHECK(outcomes["ok"] > 100);
    CHECK(outcomes["format"] > 100);
    CHECK(outcomes["verify"] > 100);
}

}  // namespace vmkit::classfile::testing
