// expect: C++ cannot decide on a word
// expect: m.if_(
// expect: after_store

#include <vmkit/compiler/fast_paths/word_program.hpp>

void after_store(auto& m, auto slot, auto target) {
    if (target != 0 && slot < target) m.store8(slot, target);
    if (!target) m.store8(slot, m.constant(static_cast<std::uint64_t>(slot)));
}

void record(vmkit::compiler::word_recorder& m) { after_store(m, m.parameter(0), m.parameter(1)); }
