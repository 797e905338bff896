#pragma once

#include <utility>

#include <vmkit/compiler/frontend/virtual_calls.hpp>

/// The calls that method handles are made of. Through a constant handle or MemberName, each is an ordinary call.
namespace vmkit::compiler::frontend {

inline flow call_named(graph_cursor& at, const invocation& made, node& member_name) {
    return call_address(at, made,
                        load_at(at, member_name, at.around.vm.handle_fields.member_method, ir::storage::int32));
}

inline flow invoke_basic(graph_cursor& at, inliner& inlining, const invocation& made) {
    const method_handle_fields& fields = at.around.vm.handle_fields;
    node& handle = *made.arguments[0];
    if (is_constant_object(handle)) {
        const node& form = at.program.read(handle.origin(), fields.form, basic_type::reference);
        const node& entry = at.program.read(form, fields.form_entry, basic_type::reference);
        return call_known(at, inlining, made, at.program.method_of_member(entry));
    }
    const auto follow = [&at](node& holder, std::uint32_t offset) -> node& {
        return load_at(at, holder, offset, ir::storage::reference, memory_order::plain, {.is_non_null = true});
    };
    return call_named(at, made, follow(follow(handle, fields.form), fields.form_entry));
}

/// linkToStatic and linkToSpecial.
inline flow link_to_direct(graph_cursor& at, inliner& inlining, invocation made) {
    node& member_name = *made.arguments.back();
    made.arguments.pop_back();
    if (is_constant_object(member_name)) {
        return call_known(at, inlining, made, at.program.method_of_member(member_name.origin()));
    }
    node* const checked = guard_non_null(at, member_name);
    return checked != nullptr ? call_named(at, made, *checked) : flow::leave;
}

/// linkToVirtual and linkToInterface.
inline flow link_to_virtual(graph_cursor& at, inliner& inlining, invocation made) {
    node& member_name = made.arguments.back()->origin();
    if (!is_constant_object(member_name)) {
        const method& running = at.current().running;
        if (running.is_linker) throw abandoned{"it is a linker"};
        const method& linker = at.program.method_at(running, made.site.pool_index, invoke_kind::static_call);
        return call_address(at, made, at.address_constant(&linker));
    }
    made.arguments.pop_back();
    const method& named = at.program.method_of_member(member_name);
    const node& chooser = at.program.read(member_name, at.around.vm.handle_fields.member_selector, basic_type::int_);
    const auto selector = static_cast<std::uint32_t>(chooser.number);
    if (selector == 0 && named.vtable_index == method::not_virtual) return call_known(at, inlining, made, named);
    return virtual_call{at, inlining, std::move(made), selector == 0 ? &named : nullptr, selector}.build(false);
}

}  // namespace vmkit::compiler::frontend
