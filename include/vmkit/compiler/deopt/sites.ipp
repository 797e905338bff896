#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include <vmkit/code/body.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/deopt/sites.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/frames/site_format.hpp>

namespace vmkit::compiler {

/// Writes one site. A record's body goes to the writer's `pending_` first, so that an equal one can be found.
class site_writer::encoder {
public:
    encoder(site_writer& writer, const site& added) : writer_{writer}, site_{added}, at_{added.at} {}

    std::uint32_t write() {
        const links state = write_state();
        const std::uint32_t objects = at_.removed.empty() ? none : write_objects();
        const sites::action what = action();
        unsigned head = static_cast<unsigned>(what) | (objects != none ? sites::has_objects : 0);
        if (what == sites::action::leave) head |= static_cast<unsigned>(reason()) << sites::detail_shift;
        if (what == sites::action::call) head |= call_detail() << sites::detail_shift;

        if (what != sites::action::leave) write_slots();
        if (what != sites::action::leave && what != sites::action::call) write_operands(what);
        return finish({.head = static_cast<int>(head), .links = {state.scope, state.values, objects}});
    }

private:
    static constexpr std::uint32_t none = ~0u;
    static constexpr int no_head = -1;

    struct links {
        std::uint32_t scope = none;
        std::uint32_t values = none;
    };

    /// What precedes a record's body. A site has a head and leaves out the link that it lacks; the rest have one link.
    struct prefix {
        int head = no_head;
        std::array<std::uint32_t, 3> links{none, none, none};
    };

    static void append_number(auto& bytes, std::uint64_t number) {
        for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<std::uint8_t>(number | 0x80));
        bytes.push_back(static_cast<std::uint8_t>(number));
    }

    void number(std::uint64_t written) { append_number(writer_.pending_, written); }
    void signed_number(std::int64_t written) { number(sites::fold_sign(written)); }

    void pointer(address low) {
        for (unsigned shift = 0; shift < 32; shift += 8) writer_.pending_.push_back(static_cast<char>(low >> shift));
    }

    std::uint32_t finish(const prefix& before) {
        std::pmr::string& key = writer_.pending_;
        const std::size_t body_size = key.size();
        key.append(reinterpret_cast<const char*>(&before), sizeof(before));
        const auto [known, is_new] = writer_.written_.try_emplace(key);
        if (is_new) {
            auto& bytes = writer_.bytes_;
            const bool is_site = before.head != no_head;
            if (is_site && bytes.size() % 2 != 0) bytes.push_back(0);
            known->second = static_cast<std::uint32_t>(bytes.size());
            if (is_site) bytes.push_back(static_cast<std::uint8_t>(before.head));
            if (before.links[0] == none) bytes.push_back(0);
            for (const std::uint32_t to : before.links) {
                if (to != none) append_number(bytes, bytes.size() - to);
            }
            bytes.insert(bytes.end(), key.data(), key.data() + body_size);
        }
        key.clear();
        return known->second;
    }

    sites::action action() const {
        switch (at_.what) {
        case ir::op::call: return sites::action::call;
        case ir::op::poll: return sites::action::poll;
        case ir::op::lock: return sites::action::lock;
        case ir::op::unlock: return sites::action::unlock;
        case ir::op::allocate_instance:
        case ir::op::allocate_array:
        case ir::op::allocate_multi_array:
        case ir::op::box: return sites::action::allocate;
        default: return sites::action::leave;
        }
    }

    unsigned call_detail() const {
        return (at_.result == ir::type::reference ? sites::call_detail::returns_reference : 0) |
               (at_.number == 1 ? sites::call_detail::takes_exception : 0);
    }

    deopt_reason reason() const { return at_.is(ir::op::select_method) ? deopt_reason::slow_path : at_.reason; }

    static bool is_zero(ir::node& held) { return held.origin().is(ir::op::constant) && held.origin().number == 0; }

    void source(ir::node& held) {
        constexpr int first_xmm = 16;
        const ir::node& origin = held.origin();
        if (origin.is(ir::op::constant)) {
            number(sites::source::constant);
            signed_number(origin.number);
        } else if (origin.is(ir::op::object_constant)) {
            number(sites::source::cell);
            pointer(origin.number);
        } else if (origin.is(ir::op::removed_object)) {
            const auto found = std::ranges::find(at_.removed, &origin, &ir::object_state::removed);
            if (found == at_.removed.end()) throw abandoned{"a state names a removed object that it lacks", true};
            number(sites::source::removed_object);
            number(found - at_.removed.begin());
        } else if (const value_place place = site_.place_of(held); place.where == value_place::kind::slot) {
            number(sites::source::first_slot + sites::fold_sign(place.number));
        } else if (held.result == ir::type::float32 && place.number >= first_xmm) {
            number(sites::source::first_float + place.number - first_xmm);
        } else {
            number(place.number);
        }
    }

    links write_state() {
        // The interpreter's frames may reach into the stack's reserve, but must leave most of it.
        constexpr std::size_t greatest_inlined_size = 16 * kibibyte;
        auto& chain = writer_.chain_;
        chain.clear();
        std::size_t inlined_size = 0;
        for (const ir::frame_state* each = at_.state; each != nullptr; each = each->caller) {
            chain.push_back(each);
            if (each->caller != nullptr) inlined_size += sizeof(frame) + each->running->body->frame_size;
        }
        if (inlined_size > greatest_inlined_size) throw abandoned{"the inlined frames are too large", true};

        links outer;
        for (auto next = chain.rbegin(); next != chain.rend(); ++next) {
            const ir::frame_state& state = **next;
            if (state.caller != nullptr) pointer(address_of(state.running));
            number((state.pc - state.running->start.get()) / 2);
            outer.scope = finish({.links = {outer.scope, none, none}});

            number(std::ranges::count_if(state.values, [](const auto& each) { return !is_zero(*each.held); }));
            for (const ir::frame_state::entry& each : state.values) {
                if (is_zero(*each.held)) continue;
                signed_number(each.slot);
                source(*each.held);
            }
            outer.values = finish({.links = {outer.values, none, none}});
        }
        return outer;
    }

    static basic_type basic_type_of(ir::storage stored) {
        switch (stored) {
        case ir::storage::int8: return basic_type::byte;
        case ir::storage::uint16:
        case ir::storage::int16: return basic_type::short_;
        case ir::storage::int32:
        case ir::storage::float32: return basic_type::int_;
        case ir::storage::int64:
        case ir::storage::float64: return basic_type::long_;
        default: return basic_type::reference;
        }
    }

    std::uint32_t write_objects() {
        using enum sites::object_form;
        number(at_.removed.size());
        for (const ir::object_state& each : at_.removed) {
            const ir::node& removed = *each.removed;
            const sites::object_form form = removed.subject == nullptr    ? existing
                                            : removed.is_box              ? box
                                            : removed.subject->is_array() ? array
                                                                          : instance;
            number(static_cast<unsigned>(form) + removed.allocation_site * sites::object_forms);
            if (form != existing) pointer(address_of(removed.subject));
            if (form == array) number(removed.number);
            number(each.lock_count);
            number(each.members.size());
            for (const ir::object_state::member& member : each.members) {
                number(member.offset);
                number(static_cast<unsigned>(basic_type_of(member.stored)));
                source(*member.held);
            }
        }
        return finish({});
    }

    void write_slots() {
        int lowest = std::numeric_limits<int>::max();
        for (const value_place& each : site_.references) {
            if (each.where == value_place::kind::slot) lowest = std::min(lowest, each.number);
        }
        signed_number(lowest == std::numeric_limits<int>::max() ? 0 : lowest);
        std::pmr::string& bytes = writer_.pending_;
        const std::size_t start = bytes.size();
        bytes.push_back(0);
        for (const value_place& each : site_.references) {
            if (each.where != value_place::kind::slot) continue;
            const std::size_t index = start + (each.number - lowest) / 7;
            if (index >= bytes.size()) bytes.resize(index + 1);
            bytes[index] = static_cast<char>(bytes[index] | 1 << (each.number - lowest) % 7);
        }
        for (std::size_t i = start; i + 1 < bytes.size(); ++i) bytes[i] = static_cast<char>(bytes[i] | 0x80);
    }

    void write_operands(sites::action what) {
        std::uint32_t registers = 0;
        for (const value_place& each : site_.references) {
            if (each.where == value_place::kind::machine_register) registers |= 1u << each.number;
        }
        number(registers);
        if (what == sites::action::lock || what == sites::action::unlock) source(at_.input(0));
        if (what != sites::action::allocate) return;
        const std::span<ir::node*> lengths = at_.subject->is_array() ? at_.inputs : std::span<ir::node*>{};
        pointer(address_of(at_.subject));
        number(site_.result_register);
        number(lengths.size() + at_.allocation_site * sites::dimension_counts);
        for (ir::node* const length : lengths) source(*length);
    }

    site_writer& writer_;
    const site& site_;
    const ir::node& at_;
};

VMKIT_DECL site_writer::site_writer(std::pmr::memory_resource& arena)
    : bytes_{&arena}, pending_{&arena}, written_{&arena}, chain_{&arena} {}

VMKIT_DECL std::uint32_t site_writer::add(const site& added) { return encoder{*this, added}.write(); }

}  // namespace vmkit::compiler
