#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/embed/calls/callee.hpp>
#include <vmkit/embed/dynamic/dynamic_value.hpp>

namespace vmkit::embed {

/// A method, constructor or field as one type has it, declared or inherited. Like JNI, it ignores access control.
/// It keeps that type loaded. Copies are cheap, and any thread may use one.
class member_ref {
public:
    /// The methods of a type that have this name, without those that are overridden; its constructors for "<init>".
    /// Their parameters' classes are loaded. Names are UTF-8.
    static std::vector<member_ref> methods(const type_ref& owner, std::string_view name);
    /// The fields that have this name, the nearest first.
    static std::vector<member_ref> fields(const type_ref& owner, std::string_view name);

    /// The type in which it was looked up.
    const type_ref& owner() const { return facts_->owner; }
    /// These two are as a class file spells them.
    std::string_view name() const { return facts_->declared->name(); }
    std::string_view descriptor() const { return facts_->declared->descriptor(); }
    /// Without a receiver's.
    const std::vector<type_ref>& parameters() const { return facts_->parameters; }
    /// What a method returns, which may be void; a field's type; a constructor's class.
    const type_ref& result() const { return facts_->result; }

    /// Whether both are one declaration, in whichever types they were looked up.
    bool is_same_declaration(const member_ref& other) const { return facts_->declared == other.facts_->declared; }
    bool is_field() const { return facts_->called == nullptr; }
    bool is_constructor() const { return name() == "<init>"; }
    bool is_public() const { return facts_->declared->is_public(); }
    bool is_static() const { return facts_->declared->is_static(); }
    bool has_receiver() const { return !is_static() && !is_constructor(); }
    bool is_bridge() const { return !is_field() && (facts_->declared->flags & classfile::acc_bridge) != 0; }
    bool is_varargs() const { return !is_field() && (facts_->declared->flags & classfile::acc_varargs) != 0; }

    /// Calls it, or reads the field. Any receiver comes first. Arguments are widened and boxed as need be, but not
    /// gathered for variable arity. Throws java_error, and conversion_error for arguments that do not fit.
    dynamic_value invoke(std::span<const dynamic_value> arguments) const;
    dynamic_value operator()(std::initializer_list<dynamic_value> arguments) const {
        return invoke({arguments.begin(), arguments.size()});
    }

private:
    struct facts {
        type_ref owner;
        const vmkit::member* declared;
        std::vector<type_ref> parameters;
        type_ref result;
        /// Null for a field.
        std::unique_ptr<const callee> called;
    };

    member_ref(thread& self, const type_ref& owner, const vmkit::member& declared,
               std::unique_ptr<const callee> called);
    dynamic_value call_with(thread& self, std::span<const dynamic_value> rest, const held_value** held,
                            std::size_t count) const;
    dynamic_value read(thread& self, std::span<const dynamic_value> receiver) const;

    std::shared_ptr<const facts> facts_;
};

}  // namespace vmkit::embed
