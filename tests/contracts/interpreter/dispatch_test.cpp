#include <catch2/catch.hpp>

#include <vmkit/dispatch/switch_loop.hpp>
#include <vmkit/dispatch/tail_call.hpp>
#include <vmkit/dispatch/threaded.hpp>
#include <vmkit/testing/dispatch_contract.hpp>

#include "contracts/nameless.hpp"

using namespace vmkit;
using dispatch::code_pointer;

TEMPLATE_TEST_CASE("a stock dispatch policy keeps the contract", "", dispatch::switch_loop, dispatch::threaded) {
    CHECK(testing::check_dispatch<TestType>().text() == "");
}

#if __has_cpp_attribute(clang::musttail)
TEST_CASE("tail_call keeps the contract") { CHECK(testing::check_dispatch<dispatch::tail_call>().text() == ""); }
#endif

namespace {

/// Runs one step of `Handlers` and stops, so that a policy can be lawless between steps.
template <class Handlers>
struct single_step {
    static inline code_pointer next_pc;
    static inline frame* next_fp;
    static inline bool goes_on;

    template <std::size_t Opcode>
    static bool step(code_pointer& pc, frame*& fp, thread& self) {
        goes_on = Handlers::template step<Opcode>(pc, fp, self);
        next_pc = pc;
        next_fp = fp;
        return false;
    }
};

enum class flaw { rereads_first_opcode, keeps_frame, recurses, stops_early, overruns };

template <flaw Flaw>
struct lawless : dispatch::switch_loop {
    template <class Handlers>
    static void run(code_pointer pc, frame* fp, thread& self, std::uint16_t opcode) {
        using last = single_step<Handlers>;
        if (Flaw == flaw::rereads_first_opcode) opcode = dispatch::opcode_at(pc);
        do {
            switch_loop::run<last>(pc, fp, self, opcode);
            pc = last::next_pc;
            if (Flaw != flaw::keeps_frame) fp = last::next_fp;
            opcode = dispatch::opcode_at(pc);
            if (Flaw == flaw::recurses && last::goes_on) run<Handlers>(pc, fp, self, opcode);
        } while (last::goes_on && Flaw != flaw::stops_early);
        if (Flaw == flaw::overruns) switch_loop::run<last>(pc, fp, self, opcode);
    }
};

template <flaw Flaw>
std::string first_violation() {
    return testing::check_dispatch<lawless<Flaw>>().violations.at(0);
}

}  // namespace

TEST_CASE("the contract catches a dispatch policy that breaks a law") {
    CHECK(first_violation<flaw::rereads_first_opcode>() == "each opcode reaches its own step");
    CHECK(first_violation<flaw::keeps_frame>() == "each step gets the state that the last one left");
    CHECK(first_violation<flaw::recurses>() == "it takes a bounded amount of stack");
    CHECK(first_violation<flaw::stops_early>() == "it runs until a step returns false");
    CHECK(first_violation<flaw::overruns>() == "it stops when a step returns false");
    CHECK(testing::check_dispatch<nameless<dispatch::switch_loop>>().text() == "it has a name\n");
}
