#include <sys/mman.h>

#include <catch2/catch.hpp>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <span>

#include "../../../../examples/backends/spill_everything.hpp"
#include "unit/compiler/random_graph.hpp"
#include "unit/scratch_folder.hpp"

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/regalloc/checker.hpp>
#include <vmkit/compiler/x64/code_generator.hpp>
#include <vmkit/compiler/x64/conventions.hpp>
#include <vmkit/compiler/x64/disassembler.hpp>
#include <vmkit/runtime/classes/method.hpp>

namespace {

using namespace vmkit;
using namespace vmkit::compiler;
using ir::op;
using test::random_graph;
using elements = std::array<std::int32_t, random_graph::array_length>;

/// The kit's own disassembler needs Capstone, which may be absent.
std::string listed_by_objdump(std::span<const std::uint8_t> code) {
    const scratch_folder folder;
    folder.write("code", {code.begin(), code.end()});
    const std::string command = "objdump -D -b binary -m i386:x86-64 -M intel '" + folder.path() + "/code'";
    std::FILE* const output = ::popen(command.c_str(), "r");
    REQUIRE(output != nullptr);
    std::string text(64 * kibibyte, '\0');
    text.resize(std::fread(text.data(), 1, text.size(), output));
    REQUIRE(::pclose(output) == 0);
    return text;
}

std::int64_t mix(void*, std::int32_t first, std::int64_t second, double third) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(second) * 3 + first +
                                     std::bit_cast<std::uint64_t>(third));
}

const leaf_function mixing_leaf{reinterpret_cast<void (*)()>(&mix)};

/// Runs a graph a node at a time, with the constant folder's arithmetic.
class evaluator {
public:
    evaluator(const ir::graph& source, elements& array)
        : source_{source}, array_{array}, values_(source.node_count()) {}

    std::int64_t run(std::span<const std::uint64_t> arguments) {
        for (const ir::block* here = source_.blocks[0];;) {
            for (ir::node* each : here->nodes) {
                if (each->is(op::return_value)) return value_of(each->input(0)).number;
                values_[each->id] = each->is(op::parameter)
                                        ? &constants_.graph.constant(each->result, arguments[each->number - 2])
                                        : perform(*each);
            }
            const ir::block& next = *here->successors[way_out(*here)];
            const auto edge =
                std::find(next.predecessors.begin(), next.predecessors.end(), here) - next.predecessors.begin();
            std::vector<ir::node*> arriving;
            for (const ir::node* phi : next.phis) arriving.push_back(&value_of(phi->input(edge)));
            for (std::size_t i = 0; i < arriving.size(); ++i) values_[next.phis[i]->id] = arriving[i];
            here = &next;
        }
    }

private:
    ir::node& value_of(ir::node& asked) const { return asked.is(op::constant) ? asked : *values_[asked.id]; }

    ir::node* perform(const ir::node& next) {
        std::vector<ir::node*> inputs;
        for (ir::node* each : next.inputs) inputs.push_back(&value_of(*each));
        ir::node known = next;
        known.inputs = inputs;
        switch (next.what) {
        case op::poll:
        case op::jump: return nullptr;
        case op::switch_on: return inputs[0];
        case op::branch:
        case op::test: return &constants_.integer(ir::decide(known).value());
        case op::load_element:
            if (next.stored == ir::storage::int8)
                return &constants_.integer(
                    std::bit_cast<std::array<std::int8_t, sizeof(elements)>>(array_).at(inputs[1]->number));
            return &constants_.integer(array_.at(inputs[1]->number));
        case op::store_element:
            array_.at(inputs[1]->number) = static_cast<std::int32_t>(inputs[2]->number);
            return nullptr;
        case op::call:
        case op::call_leaf: {
            const std::span<ir::node*> passed = known.inputs.last(3);
            return &constants_.wide(mix(nullptr, static_cast<std::int32_t>(passed[0]->number), passed[1]->number,
                                        std::bit_cast<double>(passed[2]->number)));
        }
        case op::fused_multiply_add:
            return next.result == ir::type::float64 ? fuse<double, std::uint64_t>(known)
                                                    : fuse<float, std::uint32_t>(known);
        case op::multiply_high: {
            __extension__ using product = __int128;
            return &constants_.wide(static_cast<std::int64_t>(product{inputs[0]->number} * inputs[1]->number >> 64));
        }
        default: break;
        }
        ir::node* const result = ir::evaluate(constants_.graph, known);
        if (result == nullptr) FAIL("cannot evaluate " << ir::name_of(next.what));
        return result;
    }

    template <class Real, class Bits>
    ir::node* fuse(const ir::node& known) {
        const auto input = [&](std::size_t index) {
            return std::bit_cast<Real>(static_cast<Bits>(known.input(index).number));
        };
        return &constants_.graph.constant(known.result, std::bit_cast<Bits>(std::fma(input(0), input(1), input(2))));
    }

    std::size_t way_out(const ir::block& from) const {
        if (from.terminator().is(op::jump)) return 0;
        const std::int64_t outcome = values_[from.terminator().id]->signed_value();
        if (from.terminator().is(op::branch)) return outcome != 0 ? 0 : 1;
        return std::find(from.keys.begin(), from.keys.end(), outcome) - from.keys.begin();
    }

    const ir::graph& source_;
    elements& array_;
    std::vector<ir::node*> values_;
    test::sketch constants_;
};

/// The stock allocator, checked, with `Spoil` applied to each instruction afterwards.
template <void (*Spoil)(regalloc::program&, regalloc::instruction&)>
struct spoilt_scan {
    static std::string name() { return "spoilt_scan"; }
    static void allocate(regalloc::program& code, const regalloc::machine_description& machine) {
        regalloc::linear_scan::allocate(code, machine);
        for (regalloc::block* within : code.blocks) {
            for (regalloc::instruction& each : within->instructions) Spoil(code, each);
        }
    }
};

void leave_alone(regalloc::program&, regalloc::instruction&) {}
void forget_roots(regalloc::program&, regalloc::instruction& site) { site.references_at_home = {}; }
void forget_temporaries(regalloc::program&, regalloc::instruction& each) { each.temporaries = 0; }
void forget_transfers(regalloc::program&, regalloc::instruction& each) { each.transfers_end = 0; }
void forget_phis(regalloc::program& code, regalloc::instruction& each) {
    for (regalloc::edge* out : code.blocks[each.source->owner->index]->successors) out->transfers = {};
}
void share_one_slot(regalloc::program& code, regalloc::instruction& each) {
    if (!each.source->is(op::parameter)) code.home_of(*each.source).slot = code.lowest_slot;
}
void move_results_of_calls(regalloc::program&, regalloc::instruction& each) {
    if (each.source->is(op::call)) each.result = 1;
}

constexpr regalloc::allocation_rule checked_scan = regalloc::rule_of<spoilt_scan<leave_alone>>;

/// As much of a VM as code needs that neither allocates nor leaves: a thread, and one method to call.
class processor {
public:
    processor() {
        heap_.layout = {
            .header_size = 0, .hash_offset = 0, .length_offset = 0, .elements_offset = 0, .reference_size = 8};
        for (word_program* path : {&heap_.load_reference, &heap_.allocate}) {
            word_recorder recorder;
            *path = recorder.finish(recorder.load64(recorder.parameter(0)));
        }
        std::array<address, sizeof(method) / sizeof(address)> called{};
        called[offset_of(&method::entry) / sizeof(address)] = assemble(emit_java_mix);
        method_ = install({reinterpret_cast<const std::uint8_t*>(&called), sizeof(called)});
        enter_ = pointer_at<entry>(assemble(emit_entry));
        thread_[offset_of(&thread::native_stack_pointer) / sizeof(address)] = native_stack_.range().end;
    }

    random_graph::callees callees() const { return {static_cast<std::uint32_t>(method_), &mixing_leaf}; }

    machine_code compile(ir::graph& source, cpu_features cpu,
                         const regalloc::allocation_rule& allocator = checked_scan) const {
        for (const ir::block* within : source.blocks) {
            for (const ir::node* each : within->nodes) {
                if (each->state != nullptr) each->state->running = pointer_at<method>(method_);
            }
        }
        return x64::generate_code(source, {heap_, stubs_, cpu, 256}, allocator);
    }

    std::int64_t run(const machine_code& made, std::span<const std::uint64_t> arguments) {
        std::vector<std::uint8_t> bytes{made.bytes.begin(), made.bytes.end()};
        const address start = low_.begin + used_;
        for (const std::uint32_t offset : made.relocations) {
            std::uint32_t relocated = 0;
            std::memcpy(&relocated, &bytes[offset], sizeof(relocated));
            relocated += static_cast<std::uint32_t>(start);
            std::memcpy(&bytes[offset], &relocated, sizeof(relocated));
        }
        install(bytes);
        used_ = start - low_.begin;
        return enter_(thread_.data(), start, arguments.data());
    }

    processor(const processor&) = delete;
    ~processor() { ::munmap(pointer_at<void>(low_.begin), low_.size()); }

private:
    using entry = std::int64_t(address* self, address code, const std::uint64_t* arguments);

    static void emit_entry(x64::assembler& code) {
        const Xbyak::Reg64 saved[] = {code.rbx, code.rbp, code.r12, code.r13, code.r14, code.r15};
        for (const Xbyak::Reg64& each : saved) code.push(each);
        code.mov(code.r15, code.rdi);
        for (int i = random_graph::int_parameters; i >= 0; --i) code.push(code.qword[code.rdx + 8 * i]);
        code.call(code.rsi);
        code.add(code.rsp, 8 * (random_graph::int_parameters + 1));
        for (auto each = std::rbegin(saved); each != std::rend(saved); ++each) code.pop(*each);
        code.ret();
    }

    /// It spoils every register that it may.
    static void emit_java_mix(x64::assembler& code) {
        code.imul(code.rax, code.qword[code.rsp + 16], 3);
        code.movsxd(code.rcx, code.dword[code.rsp + 8]);
        code.add(code.rax, code.rcx);
        code.add(code.rax, code.qword[code.rsp + 24]);
        for (const int each : {1, 2, 3, 6, 7, 8, 9, 10, 11, 12, 13, 14}) code.mov(Xbyak::Reg64{each}, -1);
        for (int each = 0; each < 16; ++each) code.movq(Xbyak::Xmm{each}, code.rcx);
        code.ret();
    }

    address assemble(void (*emit)(x64::assembler&)) {
        const mapping buffer{page_size};
        x64::assembler code{buffer.range()};
        emit(code);
        return install(code.bytes());
    }

    address install(std::span<const std::uint8_t> bytes) {
        const address start = low_.begin + used_;
        ::mprotect(pointer_at<void>(low_.begin), low_.size(), PROT_READ | PROT_WRITE);
        std::memcpy(pointer_at<void>(start), bytes.data(), bytes.size());
        ::mprotect(pointer_at<void>(low_.begin), low_.size(), PROT_READ | PROT_EXEC);
        used_ += align_up(bytes.size(), 32);
        return start;
    }

    static address_range map_low(std::size_t size) {
        const address start =
            address_of(::mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0));
        return {start, start + size};
    }

    address_range low_ = map_low(mebibyte);
    std::size_t used_ = 0;
    mapping native_stack_{64 * kibibyte};
    std::array<address, sizeof(thread) / sizeof(address)> thread_{};
    heap_paths heap_{};
    const stub_table& stubs_ = *pointer_at<stub_table>(low_.begin);
    address method_ = 0;
    entry* enter_ = nullptr;
};

}  // namespace

TEST_CASE("machine code computes what its graph does") {
    processor machine;
    for (unsigned seed = 0; seed < 700; ++seed) {
        CAPTURE(seed);
        const regalloc::allocation_rule allocator =
            seed < 600 ? checked_scan : regalloc::rule_of<example::spill_everything>;
        const cpu_features cpu = seed % 4 < 2 ? cpu_features::of_this_machine() : cpu_features{};
        random_graph source{seed, machine.callees(), cpu.fma && cpu.lzcnt};
        const machine_code made = machine.compile(source.graph, cpu, allocator);
        for (const std::uint32_t input : {0U, seed * 2654435761U, -seed}) {
            elements expected;
            std::iota(expected.begin(), expected.end(), -3);
            elements actual = expected;
            const std::uint64_t arguments[] = {address_of(actual.data()), input, seed, input >> 7};
            REQUIRE(machine.run(made, arguments) == evaluator{source.graph, expected}.run(arguments));
            REQUIRE(actual == expected);
        }
    }
}

TEST_CASE("the checker names the law that an allocator breaks") {
    processor machine;
    const auto complaint_about = [&](const regalloc::allocation_rule& allocator) -> std::string {
        try {
            for (unsigned seed = 0; seed < 50; ++seed) {
                random_graph source{seed, machine.callees(), false};
                machine.compile(source.graph, {}, allocator);
            }
            return "none";
        } catch (const regalloc::broken_allocation& broken) {
            return broken.what();
        }
    };
    using Catch::Contains;
    using regalloc::rule_of;
    CHECK_THAT(complaint_about(rule_of<spoilt_scan<forget_temporaries>>),
               Contains("spoilt_scan breaks a law at node") && Contains("as many temporaries"));
    CHECK_THAT(complaint_about(rule_of<spoilt_scan<move_results_of_calls>>),
               Contains("the register that it was given"));
    const auto loses_a_value =
        Catch::Matches(".*(finds its value where it reads it|or at home|each root.*|is in a register there)");
    CHECK_THAT(complaint_about(rule_of<spoilt_scan<forget_roots>>), loses_a_value);
    CHECK_THAT(complaint_about(rule_of<spoilt_scan<forget_transfers>>), loses_a_value);
    CHECK_THAT(complaint_about(rule_of<spoilt_scan<forget_phis>>), loses_a_value);
    CHECK_THAT(complaint_about(rule_of<spoilt_scan<share_one_slot>>), loses_a_value);
}

TEST_CASE("a counted loop stays in registers, and an iteration takes one jump") {
    processor machine;
    test::sketch source;
    ir::node& array = source.parameter(ir::type::reference);
    source.give(source.count(source.integer(0), source.parameter(), 1,
                             [&](ir::node& i) { source.store_element(array, i, i); }));
    const machine_code made = machine.compile(source.finish(), {});

    elements filled{};
    const std::uint64_t arguments[] = {address_of(filled.data()), 3, 0, 0};
    CHECK(machine.run(made, arguments) == 3);
    CHECK(filled == elements{0, 1, 2});

    const std::string text = listed_by_objdump(made.bytes.first(made.sites_offset));
    CAPTURE(text);
    const std::size_t store = text.find("*4");
    const std::size_t branch = text.find("jl ", store);
    REQUIRE(branch != std::string::npos);
    CHECK_THAT(text.substr(store, branch - store), !Catch::Contains("[rbp") && !Catch::Contains("jmp"));

#if __has_include(<capstone/capstone.h>)
    CHECK_THAT(x64::disassemble(made.bytes.first(made.sites_offset), 0), Catch::Contains("jl "));
#else
    CHECK_THROWS_WITH(x64::disassemble(made.bytes, 0), Catch::Contains("libcapstone-dev"));
#endif
}
