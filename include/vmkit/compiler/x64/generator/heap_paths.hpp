#pragma once

#include <boost/container/small_vector.hpp>
#include <initializer_list>
#include <optional>

#include <vmkit/compiler/x64/generator/value_assembler.hpp>
#include <vmkit/compiler/x64/word_emitter.hpp>

namespace vmkit::compiler::x64::generator {

/// Places the rare parts of a recorded fast path out of line.
class heap_path_branches final : public word_branches {
public:
    heap_path_branches(value_assembler& out, label give_up) : out_{out}, give_up_{give_up} {}

    void give_up_unless(word_program::comparison holds) override { out_.jump(!test_for(holds), give_up_); }

    void begin_if(word_program::comparison holds) override {
        const label body = out_.new_label();
        ends_of_ifs_.push_back(out_.new_label());
        out_.jump(test_for(holds), body);
        out_.begin_out_of_line();
        out_.place(body);
    }

    void end_if() override {
        out_.jump(ends_of_ifs_.back());
        out_.end_out_of_line();
        out_.place(ends_of_ifs_.back());
        ends_of_ifs_.pop_back();
    }

private:
    static when test_for(word_program::comparison holds) {
        switch (holds) {
        case word_program::comparison::equal: return when::equal;
        case word_program::comparison::not_equal: return when::not_equal;
        case word_program::comparison::below: return when::below;
        case word_program::comparison::not_below: return when::not_below;
        case word_program::comparison::above: return when::above;
        default: return when::not_above;
        }
    }

    value_assembler& out_;
    label give_up_;
    boost::container::small_vector<label, 4> ends_of_ifs_;
};

/// Inlines one of the collector's fast paths, in the instruction's temporaries. Only an allocation can give up.
inline void emit_heap_path(value_assembler& out, operand_view now, const word_program& path,
                           std::initializer_list<word_value> parameters, std::optional<Reg64> to = {},
                           label give_up = {}) {
    heap_path_branches branches{out, give_up};
    emit_word_program(out, out.target.stubs, {path, parameters, to, nullptr, now.selected().temporaries, &branches});
}

}  // namespace vmkit::compiler::x64::generator
