#include <catch2/catch.hpp>

#include <memory_resource>
#include <vector>

#include <vmkit/code/assembler.hpp>
#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/fusion/fuser.hpp>
#include <vmkit/interpreter/handlers.hpp>
#include <vmkit/interpreter/value_primitives.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/mapping.hpp>
#include <vmkit/testing/no_heap.hpp>

namespace vmkit::code::fusion_test {
namespace {

using increment = op::binary_constant<int32, arithmetic::add>;
using division = op::binary<int32, arithmetic::divide>;
using if_negative = op::branch_constant<int32, condition::less>;
using int_field = op::get_field<int32>;
using static_call = op::call<call_kind::static_method>;

using sequences = type_list<sequence<increment, int_field, increment>, sequence<increment, int_field>,
                            sequence<int_field, increment>, sequence<increment, increment>,
                            sequence<increment, static_call>, sequence<increment, if_negative, division, increment>>;
constexpr const fuser& under_test = fuser_of<sequences>;

/// In place of a sequence's number.
constexpr int alone = -1;
constexpr reg counter = argument_register(0);
constexpr reg divisor = argument_register(1);
constexpr increment add_one{.result = counter, .left = counter, .right = 1};

class program {
public:
    explicit program(const auto& write) : code{assembled(write)} {}

    code_pointer pc_of(std::uint32_t index) const { return flow_graph{code}[index].pc; }

    /// For each instruction, the number of the sequence that it starts.
    std::vector<int> starts() const {
        const flow_graph graph{code};
        std::vector<int> numbers;
        for (std::uint32_t index = 0; index < graph.size(); ++index) {
            const int bits = instruction_at<header>(graph[index].pc).load();
            numbers.push_back((bits & header::first_fused) != 0 ? bits - header::first_fused : alone);
        }
        return numbers;
    }

    void resolve(std::uint32_t index, std::uint8_t opcode) const {
        instruction_at<header>(pc_of(index)).bits = opcode;
        under_test.fuse_around(code, pc_of(index));
    }

private:
    const body& assembled(const auto& write) {
        assembler written{2};
        write(written);
        written.emit_return(counter);
        return written.finish(arena_);
    }

    mapping low_memory_{mebibyte, MAP_32BIT};
    std::pmr::monotonic_buffer_resource arena_{pointer_at<void>(low_memory_.range().begin), low_memory_.range().size()};

public:
    const body& code;
};

void emit_field(assembler& code, std::uint16_t bci) {
    code.set_origin({bci});
    code.emit_unresolved(int_field{.result = counter, .holder = divisor});
}

TEST_CASE("each instruction starts the longest sequence that it can, and is still seen as itself") {
    const program made{[](assembler& code) {
        code.emit(add_one);
        code.emit(add_one);
        code.emit(int_field{.result = counter, .holder = divisor});
        code.emit(add_one);
        code.emit_call(opcode_of<static_call>, 0, std::vector<reg>(7, counter), counter, false);
        code.emit(add_one);
        code.emit(add_one);
    }};
    const std::string listing = disassemble(made.code);
    under_test.fuse_method(made.code);
    CHECK(made.starts() == std::vector{3, 0, 2, 4, alone, 3, alone, alone});
    CHECK(disassemble(made.code) == listing);
    CHECK(instruction_at<header>(made.pc_of(2)).is_resolved());
}

TEST_CASE("an instruction is fused once it is resolved, as what it has become") {
    const program made{[](assembler& code) {
        for (std::uint16_t bci = 1; bci <= 6; ++bci) {
            code.emit(add_one);
            emit_field(code, bci);
        }
    }};
    std::vector expected(13, alone);
    under_test.fuse_method(made.code);
    under_test.fuse_around(made.code, made.pc_of(9));
    CHECK(made.starts() == expected);

    made.resolve(1, opcode_of<op::get_field<std::int8_t>>);
    CHECK(made.starts() == expected);

    made.resolve(9, opcode_of<int_field>);
    expected[8] = 0;
    expected[9] = 2;
    CHECK(made.starts() == expected);

    made.resolve(11, opcode_of<int_field>);
    made.resolve(7, opcode_of<int_field>);
    expected[10] = 1;
    expected[6] = 0;
    expected[7] = 2;
    CHECK(made.starts() == expected);
}

TEST_CASE("a sequence stops at the part that branches or traps, with the earlier parts done") {
    const program made{[](assembler& code) {
        const destination end = code.new_label();
        code.emit(add_one);
        code.emit(if_negative{.left = counter, .to = end});
        code.emit(division{.result = counter, .left = counter, .right = divisor});
        code.emit(add_one);
        code.emit(op::loop{});
        code.bind(end);
    }};
    struct expectation {
        int32 counter_before, divisor, counter_after;
        std::uint32_t stops_at;
        bool goes_on;
    };
    const expectation row =
        GENERATE(expectation{19, 4, 6, 4, true}, expectation{-9, 4, -8, 5, true}, expectation{19, 0, 20, 2, false});

    vmkit::testing::no_heap unused;
    runtime vm{options{}};
    vm.heap = &unused;
    thread self{vm, 64 * kibibyte};
    std::array<value, 16> slots{};
    auto* fp = reinterpret_cast<frame*>(&slots[8]);
    fp->slot(counter) = row.counter_before;
    fp->slot(divisor) = row.divisor;
    code_pointer pc = made.code.start;

    using handlers = interpreter::handlers<instruction_set, interpreter::value_primitives, sequences>;
    CHECK(handlers::step<header::first_fused + 5>(pc, fp, self) == row.goes_on);
    CHECK(fp->slot(counter).as<int32>() == row.counter_after);
    CHECK((row.goes_on ? pc : code_pointer{fp->position().pc}) == made.pc_of(row.stops_at));
}

}  // namespace
}  // namespace vmkit::code::fusion_test
