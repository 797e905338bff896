#pragma once

#include <mutex>
#include <type_traits>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/code/fusion/fuser.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/interpreter/initialization_barrier.hpp>
#include <vmkit/interpreter/linkers.hpp>
#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/events/names.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::interpreter {

namespace detail {

/// Resolves one instruction. Threads that race here find the same operands, except at a call site, where one wins.
class quickener {
public:
    quickener(thread& self, method& user) : self_{self}, user_{user}, from_{*user.holder} {}

    /// A sibling that another thread has put in the instruction's place.
    template <class Op>
    std::uint16_t operator()(Op& op) const {
        return op.head.load();
    }

    template <class T>
    std::uint16_t operator()(code::op::get_field<T>& op) const {
        const field& found = resolve_field(self_, user_, op.pool_index, false, false);
        settle(op.offset, found.offset);
        return publish(op.head, load_opcode<code::op::get_field, T>(found));
    }

    template <class T>
    std::uint16_t operator()(code::op::put_field<T, false>& op) const {
        const field& found = resolve_field(self_, user_, op.pool_index, false, true);
        settle(op.offset, found.offset);
        return publish(op.head, store_opcode<code::op::put_field, T>(found));
    }

    template <class T>
    std::uint16_t operator()(code::op::get_static<T>& op) const {
        const field& found = resolve_static(op, false);
        // Before version 53 any method of a class may assign to its final fields.
        const bool is_constant = found.is_final() && found.holder->is_initialized() &&
                                 found.holder->file->major_version >= classfile::version::java_9 &&
                                 self_.vm.jdk->constancy_of(found) != field_constancy::never;
        settle(op.is_constant, is_constant);
        return publish_if_initialized(op.head, load_opcode<code::op::get_static, T>(found), *found.holder);
    }

    template <class T, bool Volatile>
    std::uint16_t operator()(code::op::put_static<T, Volatile>& op) const {
        const field& found = resolve_static(op, true);
        return publish_if_initialized(op.head, store_opcode<code::op::put_static, T>(found), *found.holder);
    }

    std::uint16_t operator()(code::op::new_instance& op) const {
        java_class& type = resolve_class(self_, from_, op.pool_index);
        if (type.is_abstract() || type.is_interface()) {
            throw_new(self_, "java/lang/InstantiationError", type.external_name());
        }
        if (&type == self_.vm.core.class_class) throw_new(self_, "java/lang/IllegalAccessError", type.external_name());
        initialize_class(self_, type);
        settle(op.type, &type);
        number_site(op);
        return publish_if_initialized(op.head, op.head.opcode(), type);
    }

    std::uint16_t operator()(code::op::new_array& op) const {
        if (op.pool_index != 0) {
            settle(op.type, array_class_of(self_, resolve_class(self_, from_, op.pool_index)).self.bits());
        } else {
            const std::scoped_lock alone{self_.vm.code->code_mutex};
            if (op.type <= static_cast<std::uint32_t>(basic_type::long_)) {
                op.type = self_.vm.core.array_of(static_cast<basic_type>(op.type)).self.bits();
            }
        }
        number_site(op);
        return publish(op.head, op.head.opcode());
    }

    std::uint16_t operator()(code::op::new_multi_array& op) const {
        number_site(op);
        settle(op.type, &resolve_class(self_, from_, op.pool_index));
        return publish(op.head, op.head.opcode());
    }

    std::uint16_t operator()(code::op::check_cast& op) const { return resolve_type_test(op); }
    std::uint16_t operator()(code::op::instance_of& op) const { return resolve_type_test(op); }

    std::uint16_t operator()(code::op::pool_primitive& op) const {
        settle(op.bits, resolve_constant(self_, from_, op.pool_index).as<code::any>());
        return publish(op.head, op.head.opcode());
    }

    std::uint16_t operator()(code::op::pool_reference& op) const {
        const classfile::constant_tag tag = from_.file->pool.tag(op.pool_index);
        if (tag == classfile::constant_tag::invoke_dynamic) return link_site(op, &library::link_call_site);
        if (tag == classfile::constant_tag::method_ref) return link_site(op, &library::link_polymorphic_call);
        settle(op.cell, &resolve_reference_constant(self_, from_, op.pool_index));
        return publish(op.head, op.head.opcode());
    }

    template <code::call_kind Kind>
    std::uint16_t operator()(code::op::call<Kind>& op) const {
        // An unresolved call's kind is that of its bytecode, and the first four kinds are in the same order.
        return op.head.is_resolved() ? op.head.load() : resolve_call_site(op, static_cast<invoke_kind>(Kind));
    }

private:
    template <class Operand>
    void settle(Operand& operand, const std::type_identity_t<Operand>& found) const {
        const std::scoped_lock alone{self_.vm.code->code_mutex};
        store_once(operand, found);
    }

    static std::uint16_t publish(code::header& head, std::uint16_t opcode) {
        std::atomic_ref{head.bits}.store(opcode, std::memory_order_release);
        return opcode;
    }

    static std::uint16_t publish_if_initialized(code::header& head, std::uint16_t opcode, const java_class& needed) {
        publish(head, needed.is_initialized() ? opcode : opcode | code::header::awaiting);
        return opcode;
    }

    template <template <class> class Load, class T>
    static std::uint16_t load_opcode(const field& loaded) {
        switch (loaded.type) {
        case basic_type::boolean:
        case basic_type::byte: return code::opcode_of<Load<std::int8_t>>;
        case basic_type::char_: return code::opcode_of<Load<std::uint16_t>>;
        case basic_type::short_: return code::opcode_of<Load<std::int16_t>>;
        default: return code::opcode_of<Load<T>>;
        }
    }

    template <template <class, bool> class Store, class T>
    static std::uint16_t store_opcode(const field& stored) {
        const auto storing = [&stored]<class Stored>(Stored) {
            return stored.is_volatile() ? code::opcode_of<Store<Stored, true>> : code::opcode_of<Store<Stored, false>>;
        };
        switch (stored.type) {
        case basic_type::boolean: return storing(bool{});
        case basic_type::byte: return storing(std::int8_t{});
        case basic_type::char_:
        case basic_type::short_: return storing(std::int16_t{});
        default: return storing(T{});
        }
    }

    const field& resolve_static(auto& op, bool is_store) const {
        const field& found = resolve_field(self_, user_, op.pool_index, true, is_store);
        initialize_class(self_, *found.holder);
        const std::scoped_lock alone{self_.vm.code->code_mutex};
        store_once(op.mirror, found.holder->mirror_cell);
        store_once(op.offset, found.offset);
        return found;
    }

    std::uint16_t resolve_type_test(auto& op) const {
        op.type.publish(&resolve_class(self_, from_, op.pool_index));
        return op.head.load();
    }

    std::uint16_t resolve_call_site(code::call_site& site, invoke_kind kind) const {
        using enum code::call_kind;
        const call_target found = resolve_call(self_, from_, site.pool_index, kind);
        method& resolved = *found.resolved;
        if (resolved.is_linker) return publish(site.head, code::call_opcode(kind_of_linker(self_, resolved)));
        if (found.how == call_target::dispatch::by_vtable) {
            settle(site.target, resolved.vtable_index);
            return publish(site.head, code::call_opcode(by_vtable));
        }
        if (found.how == call_target::dispatch::by_selector) {
            settle(site.target, low_ptr{found.selector}.bits());
            return publish(site.head, code::call_opcode(by_selector));
        }
        settle(site.target, low_ptr{&resolved}.bits());
        if (!resolved.is_static()) return publish(site.head, code::call_opcode(direct));
        initialize_class(self_, *resolved.holder);
        return publish_if_initialized(site.head, code::call_opcode(static_method), *resolved.holder);
    }

    using site_linker = linked_call (library::*)(thread&, java_class&, std::uint16_t);

    /// The first outcome holds for good (JVMS 5.4.3). A site that failed stays unresolved, with the error in its cell.
    std::uint16_t link_site(code::op::pool_reference& op, site_linker link) const {
        if (op.cell.acquire() == nullptr) {
            try {
                settle_site(op, (self_.vm.jdk->*link)(self_, from_, op.pool_index));
            } catch (const java_exception&) {
                if (!exception_is(self_, "java/lang/LinkageError")) throw;
                settle_site(op, {nullptr, take_exception(self_), nullptr});
            }
        }
        const std::scoped_lock settled{self_.vm.code->code_mutex};
        if (!op.head.is_resolved()) throw_object(self_, *op.cell);
        return op.head.load();
    }

    void number_site(auto& op) const {
        allocation_sites* const sites = self_.heap.sites();
        if (sites == nullptr) return;
        const std::scoped_lock alone{self_.vm.code->code_mutex};
        if (op.site != no_allocation_site) return;
        const classfile::class_file& file = *from_.file;
        const std::uint16_t bci = user_.body->origin_of(reinterpret_cast<code::code_pointer>(&op)).bci;
        op.site =
            sites->add({events::name_of(user_).text(), file.line_number(*file.code(file.methods[user_.index]), bci)});
    }

    void settle_site(code::op::pool_reference& op, const linked_call& linked) const {
        const std::scoped_lock alone{self_.vm.code->code_mutex};
        if (op.cell != nullptr) return;
        if (linked.target != nullptr) from_.owner->add_root(linked.keep_alive);
        op.cell.publish(&from_.owner->add_root(linked.appendix));
        if (linked.target == nullptr) return;
        auto& site = *reinterpret_cast<code::call_site*>(&op + 1);
        site.target = low_ptr{linked.target}.bits();
        publish(site.head, site.head.opcode());
        publish(op.head, op.head.opcode());
    }

    thread& self_;
    method& user_;
    java_class& from_;
};

}  // namespace detail

VMKIT_DECL const java_class* class_awaited_at(const runtime& vm, code::code_pointer pc) {
    if (!code::instruction_at<code::header>(pc).awaits_initialization()) return nullptr;
    return code::visit_instruction(pc, [&vm]<class Op>(const Op& op) -> const java_class* {
        if constexpr (requires { op.mirror; }) return &vm.jdk->class_of_mirror(*op.mirror);
        if constexpr (std::same_as<Op, code::op::new_instance>) return op.type;
        if constexpr (std::derived_from<Op, code::call_site>) return pointer_at<const method>(op.target)->holder;
        return nullptr;
    });
}

VMKIT_DECL std::uint16_t resolve_instruction(thread& self, frame& running) {
    const frame::frame_position& position = running.position();
    const java_class* const awaited = class_awaited_at(self.vm, position.pc);
    if (awaited != nullptr && awaited->linkage->initializer.load(std::memory_order_relaxed) == &self) {
        return code::instruction_at<code::header>(position.pc).opcode();
    }
    const std::uint16_t opcode = code::visit_instruction(position.pc, detail::quickener{self, *position.running});
    const code::body& body = *position.running->body;
    if (body.is_fused.load(std::memory_order_relaxed)) self.vm.code->fuser->fuse_around(body, position.pc);
    return opcode;
}

}  // namespace vmkit::interpreter
