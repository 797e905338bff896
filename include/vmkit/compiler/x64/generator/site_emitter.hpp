#pragma once

#include <array>
#include <optional>

#include <vmkit/compiler/deopt/sites.hpp>
#include <vmkit/compiler/x64/generator/value_assembler.hpp>
#include <vmkit/runtime/frames/frame.hpp>

namespace vmkit::compiler::x64::generator {

/// Emits the sites at which the code calls Java or enters the runtime, and the table that describes its frame at each.
class site_emitter {
public:
    explicit site_emitter(value_assembler& out) : out_{out} {}

    /// Makes the instruction the frame's position.
    void store_site(operand_view now) {
        references_.clear();
        if (now.selected().may_collect) list_references(now);
        const auto place_of = [&](const ir::node& value) {
            return place_at_site(now, const_cast<ir::node&>(value).origin());
        };
        const std::uint32_t offset =
            sites_.add({now.node(), place_of, references_, std::max<int>(now.result_number(), 0)});
        out_.mov(dword[out_.member(out_.slot(frame::position_slot), &frame::frame_position::pc)], page_size);
        out_.end_with_address(sites_label_, offset + 1);
    }

    void enter_runtime(operand_view now) {
        store_site(now);
        out_.call(out_.stub(&stub_table::enter_site));
    }

    /// Where to jump to have the runtime perform the instruction. The code goes on at `resume`.
    label slow_path(operand_view now, label resume) {
        const label start = out_.new_label();
        out_.out_of_line(start, [&] {
            enter_runtime(now);
            out_.jump(resume);
        });
        return start;
    }

    void deoptimize(operand_view now) {
        store_site(now);
        if (!leaving_) leaving_ = out_.new_label();
        out_.jump(*leaving_);
    }

    /// Where to jump to deoptimise.
    label deoptimization_exit(operand_view now) {
        for (const recent_exit& each : recent_exits_) {
            if (each.at != nullptr && leaves_alike(now, *each.at)) return each.start;
        }
        const label start = out_.new_label();
        recent_exits_[exit_count_++ % recent_exits_.size()] = {&now.selected(), start};
        out_.out_of_line(start, [&] { deoptimize(now); });
        return start;
    }

    /// The last of the code.
    void emit_shared_exit() {
        if (leaving_)
            out_.out_of_line(*leaving_, [&] {
                out_.call(out_.stub(&stub_table::enter_site));
                out_.ud2();
            });
    }

    label emit_table() {
        out_.align_to(2);
        out_.place(sites_label_);
        out_.emit_bytes(sites_.bytes());
        return sites_label_;
    }

private:
    struct recent_exit {
        const instruction* at = nullptr;
        label start{};
    };

    static register_number register_at(const instruction& site, const ir::node& value) {
        for (const location& held : site.held) {
            if (held.value == &value) return held.number;
        }
        return regalloc::no_register;
    }

    value_place slot_place(const ir::node& value) const {
        return {value_place::kind::slot, out_.program.home_of(value).slot};
    }

    value_place place_at_site(operand_view now, const ir::node& value) const {
        const register_number number = register_at(now.selected(), value);
        return number == regalloc::no_register ? slot_place(value)
                                               : value_place{value_place::kind::machine_register, number};
    }

    void list_references(operand_view now) {
        for (const ir::node* each : now.selected().references_at_home) references_.push_back(slot_place(*each));
        for (const location& held : now.selected().held) {
            if (held.value->result != ir::type::reference) continue;
            references_.push_back({value_place::kind::machine_register, held.number});
            if (!is_constant(*held.value) && out_.program.home_has(held))
                references_.push_back(slot_place(*held.value));
        }
    }

    static bool leaves_alike(operand_view now, const instruction& earlier) {
        const ir::node& other = *earlier.source;
        if (other.state != now.node().state || other.reason != now.node().reason || other.what != now.node().what)
            return false;
        if (other.removed.data() != now.node().removed.data() && !(other.removed.empty() && now.node().removed.empty()))
            return false;
        bool is_alike = true;
        regalloc::for_each_kept_value(now.node(), [&](const ir::node& value) {
            is_alike = is_alike && register_at(earlier, value) == register_at(now.selected(), value);
        });
        return is_alike;
    }

    value_assembler& out_;
    site_writer sites_{out_.program.graph.arena()};
    label sites_label_ = out_.new_label();
    std::optional<label> leaving_;
    std::array<recent_exit, 4> recent_exits_{};
    std::size_t exit_count_ = 0;
    ir::list<value_place> references_{&out_.program.graph.arena()};
};

}  // namespace vmkit::compiler::x64::generator
