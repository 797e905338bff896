#pragma once

#include <unordered_map>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/class_file.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/frontend/register_types.hpp>
#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/compiler/profile/profile.hpp>
#include <vmkit/interpreter/deoptimization.hpp>
#include <vmkit/interpreter/initialization_barrier.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::compiler::frontend {

using ir::node;

/// The builder's one view of the running program. Each question is answered between two collections, and whatever an
/// answer names is kept for as long as the code needs it.
class oracle {
public:
    explicit oracle(ir::graph& built) : graph_{built}, self_{built.job().self}, embedded_{built.job().embedded} {}

    node& constant_in(const root_cell& cell) {
        const running_scope running{self_};
        return constant_for(cell);
    }

    /// Of a constant object or array, whatever the field is.
    node& read(const node& holder, std::size_t offset, basic_type type) {
        const running_scope running{self_};
        const value found = load_value(self_, object_of(holder), offset, type);
        if (type == basic_type::reference) return constant_for(found.reference());
        return graph_.constant(ir::type_of(storage_of(type)), found.bits());
    }

    std::int32_t length_of(const node& array) {
        const running_scope running{self_};
        return vmkit::length_of(self_, object_of(array));
    }

    /// The value that a field of a constant object, or a static field, will always have; null if that is not known.
    node* constant_field(node& holder, const field& accessed) {
        const field_constancy constancy = constancy_of(accessed);
        if (constancy == field_constancy::never) return nullptr;
        node& found = read(holder, accessed.offset, accessed.type);
        if (constancy == field_constancy::once_set) return as_stable(found, dimensions_of(accessed.descriptor()));
        if (constancy == field_constancy::until_retargeted) {
            if (!found.is(ir::op::object_constant)) return nullptr;
            const running_scope running{self_};
            embedded_.assume_target(self_, cell_of(holder), cell_of(found));
        }
        return &found;
    }

    node* constant_element(const node& array, std::int64_t index) {
        const auto stable = stable_dimensions_.find(&array);
        if (stable == stable_dimensions_.end() || index < 0 || index >= length_of(array)) return nullptr;
        const java_class& type = *array.facts.bound;
        const std::size_t offset = self_.heap.layout().elements_offset + (index << type.element_shift);
        return as_stable(read(array, offset, type.component->type), stable->second - 1);
    }

    // The instruction has been resolved, so these find their answers cached.

    const field& field_at(const method& user, std::uint16_t pool_index, bool is_static) {
        const running_scope running{self_};
        return resolve_field(self_, const_cast<method&>(user), pool_index, is_static, false);
    }

    const method& method_at(const method& user, std::uint16_t pool_index, invoke_kind kind) {
        const running_scope running{self_};
        return *resolve_call(self_, *user.holder, pool_index, kind).resolved;
    }

    const java_class* class_awaited_at(code::code_pointer pc) {
        if (code::instruction_at<code::header>(pc).is_resolved()) return nullptr;
        const running_scope running{self_};
        const java_class* const awaited = interpreter::class_awaited_at(self_.vm, pc);
        return awaited != nullptr ? &kept(*awaited) : nullptr;
    }

    /// Null if no exception has been compared with it yet.
    const java_class* class_caught_by(const method& user, const code::handler& catcher) {
        const running_scope running{self_};
        const java_class* const caught = interpreter::resolved_class(*user.holder, catcher.catch_type_index);
        return caught != nullptr ? &kept(*caught) : nullptr;
    }

    /// Null if it has not been loaded.
    const java_class* library_class(std::string_view name) {
        const running_scope running{self_};
        return find_loaded_class(*self_.vm.core.object_class->defining_loader, name);
    }

    /// What the verifier has shown of a value that `user` declares with this descriptor. It checks no interface.
    ir::reference_facts declared(const java_class& user, std::string_view descriptor) {
        if (classfile::basic_type_of(descriptor) != basic_type::reference || descriptor == "Ljava/lang/Object;")
            return {};
        const std::size_t dimensions = dimensions_of(descriptor);
        const std::string_view element = descriptor.substr(dimensions);
        const running_scope running{self_};
        const java_class* type = element.size() == 1
                                     ? &self_.vm.core.primitive(classfile::basic_type_of(element))
                                     : find_loaded_class(*user.defining_loader, classfile::class_name_of(element));
        if (type == nullptr || type->is_interface()) return {};
        const bool is_exact = type->is_final() || type->is_primitive();
        for (std::size_t i = 0; i < dimensions && type != nullptr; ++i) type = type->array_class.acquire();
        return type == nullptr ? ir::reference_facts{} : ir::reference_facts{false, is_exact, type};
    }

    const java_class& class_of_mirror(const node& mirror) {
        const running_scope running{self_};
        return kept(self_.vm.jdk->class_of_mirror(object_of(mirror)));
    }

    const method& method_of_member(const node& member_name) {
        const running_scope running{self_};
        const method& named = *object_of(member_name)->at<low_ptr<method>>(self_.vm.handle_fields.member_method);
        kept(*named.holder);
        return named;
    }

    receiver_counts receivers_at(const method_profile& profile, code::code_pointer pc) {
        const running_scope running{self_};
        const receiver_counts counts = profile.receivers_at(pc);
        for (const receiver_counts::row& row : counts.rows) {
            if (row.type != nullptr) kept(*row.type);
        }
        return counts;
    }

    /// Null unless the class's cache has it.
    const method* selected_by(const java_class& receiver, std::uint32_t selector) {
        const running_scope running{self_};
        return pointer_at<const method>(receiver.cache.find(selector).answer);
    }

    bool assume_not_overridden(const method& called) {
        if (called.is_abstract() || called.is_overridden.load(std::memory_order_relaxed)) return false;
        const running_scope running{self_};
        return embedded_.assume_not_overridden(called);
    }

private:
    static root_cell& cell_of(const node& constant) { return *pointer_at<root_cell>(constant.number); }
    static object* object_of(const node& constant) { return cell_of(constant); }
    static std::size_t dimensions_of(std::string_view descriptor) { return descriptor.find_first_not_of('['); }

    field_constancy constancy_of(const field& accessed) {
        const bool may_change = accessed.is_static() && accessed.is_final() &&
                                (!accessed.holder->is_initialized() || may_assign_finals(*accessed.holder));
        return may_change ? field_constancy::never : self_.vm.jdk->constancy_of(accessed);
    }

    const java_class& kept(const java_class& named) {
        embedded_.keep(named);
        return named;
    }

    node& constant_for(object* found) {
        if (found == nullptr) return graph_.constant(ir::type::reference, 0);
        const auto cell = static_cast<std::int64_t>(address_of(&embedded_.hold(found)));
        node*& known = constants_[cell];
        if (known == nullptr) {
            known = &graph_.make_node({.what = ir::op::object_constant,
                                       .result = ir::type::reference,
                                       .number = cell,
                                       .facts = {true, true, &kept(class_of(found))}});
        }
        return *known;
    }

    node* as_stable(node& found, std::size_t dimensions) {
        if (found.is(ir::op::constant) && found.number == 0) return nullptr;
        if (dimensions != 0) stable_dimensions_[&found] = dimensions;
        return &found;
    }

    /// Before version 53, any method of a class may store to its final fields.
    bool may_assign_finals(const java_class& type) {
        const classfile::class_file& file = *type.file;
        if (file.major_version >= classfile::version::java_9) return false;
        const auto [answer, is_new] = assigns_finals_.try_emplace(&type, false);
        if (!is_new) return answer->second;
        for (const classfile::member& each : file.methods) {
            const std::optional<classfile::code_attribute> code = file.code(each);
            if (!code || file.name(each) == "<clinit>") continue;
            for (std::size_t bci = 0, length = 1; bci < code->bytes.size() && length != 0; bci += length) {
                length = classfile::instruction_length(code->bytes, bci);
                if (length == 0 || classfile::opcode{code->bytes[bci]} != classfile::opcode::putstatic) continue;
                const auto stored = file.pool.member_ref(classfile::read_u2(&code->bytes[bci + 1]));
                const field* const own = type.declared_field(stored.name, stored.descriptor);
                answer->second |= own != nullptr && own->is_final();
            }
        }
        return answer->second;
    }

    ir::graph& graph_;
    thread& self_;
    embedded_state& embedded_;
    std::unordered_map<std::int64_t, node*> constants_;
    /// Of constant arrays from @Stable fields.
    std::unordered_map<const node*, std::size_t> stable_dimensions_;
    std::unordered_map<const java_class*, bool> assigns_finals_;
};

}  // namespace vmkit::compiler::frontend
