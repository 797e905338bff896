#include <algorithm>
#include <optional>
#include <utility>

#include <expression/linking/linker.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace expr {

namespace {

using member_list = std::vector<member_ref>;

/// The same member, or one that it overrides, in a type that compiled code can name.
std::optional<member_ref> seen_from(const library& java, const type_ref& supertype, const member_ref& used) {
    const std::string name = vmkit::modified_utf8::to_utf8(used.name());
    for (const member_ref& each : (used.is_field() ? member_ref::fields : member_ref::methods)(supertype, name)) {
        const bool is_virtual = each.has_receiver() && !each.is_field();
        const bool is_same = is_virtual ? each.parameters() == used.parameters() : each.is_same_declaration(used);
        if (is_same && each.is_public() && java.can_name(supertype)) return each;
    }
    return std::nullopt;
}

/// A public member of a class that is not public is reached through a supertype. With no such way, only the
/// interpreter can use it, and in a named module nobody may.
std::optional<member_ref> reachable(const library& java, const member_ref& used) {
    if (!used.is_public()) return std::nullopt;
    if (java.can_name(used.owner())) return used;
    for (const type_ref& supertype : used.owner().supertypes()) {
        if (std::optional<member_ref> found = seen_from(java, supertype, used)) return found;
    }
    return used.owner().is_in_named_module() ? std::nullopt : std::optional{used};
}

member_list reachable(const library& java, const member_list& members) {
    member_list found;
    for (const member_ref& each : members) {
        if (std::optional<member_ref> way = reachable(java, each)) found.push_back(std::move(*way));
    }
    return found;
}

/// Such as compareTo(Object) beside compareTo(String).
bool is_bridge_to(const member_ref& bridge, const member_ref& target) {
    return bridge.is_bridge() && !target.is_bridge() &&
           std::ranges::equal(target.parameters(), bridge.parameters(), &type_ref::is_subtype_of);
}

/// A Class object offers the static members of its type before its own.
member_list members_of(const library& java, const shape& receiver, std::string_view name,
                       member_list (*find)(const type_ref&, std::string_view)) {
    member_list all = receiver.represented ? reachable(java, find(receiver.represented, name)) : member_list{};
    std::erase_if(all, [](const member_ref& each) { return !each.is_static(); });
    for (member_ref& each : reachable(java, find(receiver.type, name))) all.push_back(std::move(each));

    member_list kept;
    for (const member_ref& each : all) {
        const auto is_its_target = [&](const member_ref& other) { return is_bridge_to(each, other); };
        if (std::ranges::none_of(all, is_its_target)) kept.push_back(each);
    }
    return kept;
}

/// No subclass can offer a better match for a method without parameters. So compiled code calls it through the most
/// general type that has it, and takes any instance of that.
member_ref most_general(const library& java, const member_ref& used) {
    if (used.owner().is_leaf()) return used;
    if (std::optional<member_ref> universal = seen_from(java, java.object_type, used)) return *universal;
    member_ref best = used;
    for (const type_ref& supertype : used.owner().supertypes()) {
        const std::optional<member_ref> found = seen_from(java, supertype, used);
        if (found && found->result() == used.result()) best = *found;
    }
    return best;
}

/// The stand-in of Bounds.java for a method, or else that method.
member_ref bounded(const library& java, const shape& receiver, const member_ref& used) {
    if (used.is_field() || !used.has_receiver()) return used;
    for (const member_ref& each : member_ref::methods(java.runtime_type("Bounds"), used.name())) {
        const std::span<const type_ref> parameters = each.parameters();
        if (each.is_public() && each.is_static() && receiver.is(parameters.front()) &&
            std::ranges::equal(parameters.subspan(1), used.parameters())) {
            return each;
        }
    }
    return used;
}

link link_member(const library& java, const shape& receiver, member_ref used, formula_list arguments, bool is_general) {
    java.screen(used.owner());
    java.screen(used.result());
    if (used.is_static() && !java.allowed().types) {
        throw evaluation_error{
            failure::refused,
            formatted("the static member {} is refused: the host has not allowed types", used.name())};
    }
    demand of_receiver = demand::same_shape();
    if (is_general && used.has_receiver() && !receiver.represented) {
        used = most_general(java, used);
        of_receiver = demand::instance(used.owner());
    }
    if (used.has_receiver()) arguments.insert(arguments.begin(), formulas::input(0));
    return {formulas::call(bounded(java, receiver, used), std::move(arguments)), {of_receiver}};
}

std::string name_of_receiver(const shape& receiver) {
    return (receiver.represented ? receiver.represented : receiver.type).name();
}

/// As JavaBeans has it, xCoordinate is read by getxCoordinate, and failing that by getXCoordinate.
std::vector<std::string> accessor_suffixes(std::string_view property) {
    std::vector<std::string> suffixes;
    if (property.size() > 1 && property[1] >= 'A' && property[1] <= 'Z') suffixes.emplace_back(property);
    char& first = suffixes.emplace_back(property).front();
    if (first >= 'a' && first <= 'z') first = static_cast<char>(first - 'a' + 'A');
    return suffixes;
}

/// The members that could read a property, the best first.
member_list readers_of(const library& java, const shape& receiver, std::string_view property) {
    member_list readers;
    const auto add_methods = [&](std::string_view name, bool must_be_boolean) {
        for (const member_ref& each : members_of(java, receiver, name, member_ref::methods)) {
            const bool has_right_type = !must_be_boolean || each.result().unboxed_kind() == basic_type::boolean;
            if (each.parameters().empty() && has_right_type) readers.push_back(each);
        }
    };
    for (const std::string& suffix : accessor_suffixes(property)) add_methods("get" + suffix, false);
    for (const std::string& suffix : accessor_suffixes(property)) add_methods("is" + suffix, true);
    for (const member_ref& each : members_of(java, receiver, property, member_ref::fields)) readers.push_back(each);
    if (receiver.is(java.type("java.lang.Record")) && !member_ref::fields(receiver.type, property).empty()) {
        add_methods(property, false);
    }
    return readers;
}

/// Arrays of references all have the same instructions, so one whose class has no name passes as Object[].
demand of_array(const library& java, const shape& array) {
    return demand::instance(java.can_name(array.type) ? array.type : java.type("java.lang.Object[]"));
}

}  // namespace

link link_property(const library& java, std::string_view name, const shape& receiver) {
    if (receiver.is_null()) fail_to_link(formatted("cannot read the property {} of null", name));
    if (receiver.type.is_array() && name == "length") {
        return {formulas::array_length(java, formulas::input(0)), {of_array(java, receiver)}};
    }
    const member_list readers = name.empty() ? member_list{} : readers_of(java, receiver, name);
    if (readers.empty()) fail_to_link(formatted("there is no property {}.{}", name_of_receiver(receiver), name));
    const auto of_represented = std::ranges::find_if(readers, &member_ref::is_static);
    const member_ref& reader =
        receiver.represented && of_represented != readers.end() ? *of_represented : readers.front();
    const bool is_first_choice = !reader.is_field() && reader.name() == "get" + accessor_suffixes(name).front();
    return link_member(java, receiver, reader, {}, is_first_choice);
}

link link_call(const library& java, std::string_view name, shapes operands) {
    const shape& receiver = operands.front();
    const shapes arguments = operands.subspan(1);
    if (receiver.is_null()) fail_to_link(formatted("cannot call the method {} on null", name));
    const member_list candidates = members_of(java, receiver, name, member_ref::methods);
    const member_ref chosen =
        choose_overload(java, candidates, arguments, formatted("method {}.{}", name_of_receiver(receiver), name));
    link linked =
        link_member(java, receiver, chosen, pass_arguments(java, chosen, arguments, 1), chosen.parameters().empty());

    // With nothing else to choose, an argument that needs no conversion may be anything that the parameter takes.
    const auto could_compete = [&](const member_ref& each) {
        return each.is_varargs() || each.parameters().size() == arguments.size();
    };
    if (chosen.is_varargs() || std::ranges::count_if(candidates, could_compete) != 1) return linked;
    for (std::size_t index = 0; index != arguments.size(); ++index) {
        const type_ref& wanted = chosen.parameters()[index];
        const bool is_plain = !wanted.is_primitive() && (arguments[index].is_null() || arguments[index].is(wanted));
        linked.demands.push_back(is_plain ? demand::instance_or_null(wanted) : demand::same_shape());
    }
    return linked;
}

link link_construction(const library& java, const type_ref& type, shapes arguments) {
    java.screen(type);
    const member_ref chosen = choose_overload(java, reachable(java, member_ref::methods(type, "<init>")), arguments,
                                              "constructor " + type.name());
    return {formulas::call(chosen, pass_arguments(java, chosen, arguments, 0))};
}

link link_index(const library& java, shapes target_and_key, const value* literal_key) {
    const shape& target = target_and_key[0];
    const shape& key = target_and_key[1];
    if (target.is(java.map_type)) {
        return {formulas::call(java.method(java.map_type, "get"), formulas::inputs(0, 2)),
                {demand::instance(java.map_type), demand::anything()}};
    }
    if (target.is_null()) fail_to_link("cannot index null");
    if (!target.type.is_array() && !target.is(java.collection_type) && !target.is(java.string_type)) {
        if (!key.is(java.string_type)) fail_to_link("cannot index " + target.type.name());
        if (literal_key == nullptr) fail_to_link("a computed property name is not supported");
        return link_property(java, literal_key->as<std::string>(), target);
    }

    const formula_ptr index = convert(java, 1, key, java.primitive(basic_type::int_));
    if (index == nullptr) fail_to_link(formatted("cannot index {} by {}", target.type.name(), key.type.name()));
    const formula_list sides{formulas::input(0), index};
    if (target.type.is_array()) return {formulas::array_element(java, sides[0], index), {of_array(java, target)}};
    if (target.is(java.string_type)) return {formulas::call(java.helper("Elements", "inString"), sides)};
    if (const type_ref list = java.type("java.util.List"); target.is(list)) {
        return {formulas::call(java.method(list, "get"), sides), {demand::instance(list)}};
    }
    return {formulas::call(java.helper("Elements", "inCollection"), sides), {demand::instance(java.collection_type)}};
}

}  // namespace expr
