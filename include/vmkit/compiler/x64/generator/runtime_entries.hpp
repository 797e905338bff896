#pragma once

#include <vmkit/compiler/sites.hpp>
#include <vmkit/compiler/x64/generator/floats.hpp>
#include <vmkit/runtime/frame.hpp>

namespace vmkit::compiler::x64::generator {

/// The fifth layer: the sites at which the code calls Java or enters the runtime.
class runtime_entries : public floats {
public:
    using floats::floats;

protected:
    /// Makes the current instruction the frame's position.
    void store_site() {
        references_.clear();
        if (now_->may_collect) list_references();
        const auto place_of = [this](const ir::node& value) {
            return place_at_site(const_cast<ir::node&>(value).origin());
        };
        const std::uint32_t offset = sites_.add({node(), place_of, references_, std::max<int>(now_->result, 0)});
        mov(dword[member(slot(frame::position_slot), &frame::frame_position::pc)], page_size);
        end_with_address(sites_label_, offset + 1);
    }

    void enter_runtime() {
        store_site();
        call(stub(&stub_table::enter_site));
    }

    /// Where to jump to have the runtime perform the instruction. The code goes on at `resume`.
    label slow_path(label resume) {
        const label start = new_label();
        out_of_line(start, [&] {
            enter_runtime();
            jump(resume);
        });
        return start;
    }

    void leave_for_interpreter() {
        store_site();
        if (!leaving_) leaving_ = new_label();
        jump(*leaving_);
    }

    /// Where to jump to leave for the interpreter.
    label way_out() {
        for (const recent_exit& each : recent_exits_) {
            if (each.at != nullptr && leaves_alike(*each.at)) return each.start;
        }
        const label start = new_label();
        recent_exits_[exit_count_++ % recent_exits_.size()] = {now_, start};
        out_of_line(start, [&] { leave_for_interpreter(); });
        return start;
    }

    /// The last of the code.
    void emit_shared_exit() {
        if (leaving_)
            out_of_line(*leaving_, [&] {
                call(stub(&stub_table::enter_site));
                ud2();
            });
    }

    label emit_sites() {
        align_to(2);
        place(sites_label_);
        emit_bytes(sites_.bytes());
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
        return allocation::no_register;
    }

    value_place slot_place(const ir::node& value) const { return {value_place::kind::slot, code_.home_of(value).slot}; }

    value_place place_at_site(const ir::node& value) const {
        const register_number number = register_at(*now_, value);
        return number == allocation::no_register ? slot_place(value)
                                                 : value_place{value_place::kind::machine_register, number};
    }

    void list_references() {
        for (const ir::node* each : now_->references_at_home) references_.push_back(slot_place(*each));
        for (const location& held : now_->held) {
            if (held.value->result != ir::type::reference) continue;
            references_.push_back({value_place::kind::machine_register, held.number});
            if (!is_constant(*held.value) && code_.home_has(held)) references_.push_back(slot_place(*held.value));
        }
    }

    bool leaves_alike(const instruction& earlier) const {
        const ir::node& other = *earlier.source;
        if (other.state != node().state || other.reason != node().reason || other.what != node().what) return false;
        if (other.removed.data() != node().removed.data() && !(other.removed.empty() && node().removed.empty()))
            return false;
        bool is_alike = true;
        allocation::for_each_kept_value(node(), [&](const ir::node& value) {
            is_alike = is_alike && register_at(earlier, value) == register_at(*now_, value);
        });
        return is_alike;
    }

    site_writer sites_{code_.graph.arena()};
    label sites_label_ = new_label();
    std::optional<label> leaving_;
    std::array<recent_exit, 4> recent_exits_{};
    std::size_t exit_count_ = 0;
    ir::list<value_place> references_{&code_.graph.arena()};
};

}  // namespace vmkit::compiler::x64::generator
