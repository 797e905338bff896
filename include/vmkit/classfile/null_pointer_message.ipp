#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <vmkit/classfile/null_pointer_message.hpp>
#include <vmkit/classfile/operand_sources.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::classfile {

namespace detail {

inline std::string abbreviated_class_name(std::string_view name) {
    if (name == "java/lang/Object") return "Object";
    return name == "java/lang/String" ? "String" : external_class_name(name);
}

inline std::string abbreviated_method_name(const member_ref_constant& method) {
    std::string list;
    for (const std::string_view parameter : parameters{method.descriptor}) {
        const std::string name = external_type_name(parameter);
        // HotSpot matches prefixes here, so StringBuilder loses its package too.
        const bool is_common = name.starts_with("java.lang.Object") || name.starts_with("java.lang.String");
        list += formatted("{}{}", list.empty() ? "" : ", ",
                          name.substr(is_common ? std::string_view{"java.lang."}.size() : 0));
    }
    return formatted("{}.{}({})", abbreviated_class_name(method.class_name), method.name, list);
}

inline bool names_a_method(opcode op) { return is_between(op, opcode::invokevirtual, opcode::invokeinterface); }

struct failed_action {
    std::string description;
    unsigned null_depth;  ///< How far below the top of the stack the null lies.
};

inline std::optional<failed_action> failed_action_at(const constant_pool& pool, const std::uint8_t* at) {
    const opcode op{*at};
    if (is_array_load(op) || is_array_store(op)) {
        const basic_type element = element_type_of(op);
        const std::string_view name = element == basic_type::byte ? "byte/boolean" : java_name_of(element);
        if (is_array_load(op)) return failed_action{formatted("load from {} array", name), 1};
        return failed_action{formatted("store to {} array", name), 1 + slots_of(element)};
    }
    switch (op) {
    case opcode::arraylength: return failed_action{"read the array length", 0};
    case opcode::athrow: return failed_action{"throw exception", 0};
    case opcode::monitorenter: return failed_action{"enter synchronized block", 0};
    case opcode::monitorexit: return failed_action{"exit synchronized block", 0};
    case opcode::getfield:
        return failed_action{formatted("read field \"{}\"", pool.member_ref(read_u2(at + 1)).name), 0};
    case opcode::putfield: {
        const member_ref_constant field = pool.member_ref(read_u2(at + 1));
        return failed_action{formatted("assign field \"{}\"", field.name), slots_of(basic_type_of(field.descriptor))};
    }
    case opcode::invokevirtual:
    case opcode::invokespecial:
    case opcode::invokeinterface: {
        const member_ref_constant method = pool.member_ref(read_u2(at + 1));
        if (method.name == "<init>") return std::nullopt;
        return failed_action{formatted("invoke \"{}\"", abbreviated_method_name(method)),
                             parameter_slots(method.descriptor)};
    }
    default: return std::nullopt;
    }
}

/// Turns an operand back into the source expression that computed it.
class operand_describer {
public:
    operand_describer(const class_file& file, const member& method, const code_attribute& code, std::size_t bci)
        : file_{file}, method_{method}, code_{code}, sources_{file, code, bci} {}

    /// The clause that blames the operand, or nothing if it has no single, nameable source.
    std::string cause(std::size_t bci, unsigned depth) {
        const auto text = expression(bci, depth, max_links);
        if (!text) return {};
        const bool is_call = names_a_method(opcode{code_.bytes[*sources_.source(bci, depth)]});
        return formatted(" because {}\"{}\" is null", is_call ? "the return value of " : "", *text);
    }

private:
    static constexpr unsigned max_links = 5;

    /// `links` counts the parts of a chain such as `a.b[0].c` that may still be shown.
    std::optional<std::string> expression(std::size_t bci, unsigned depth, unsigned links) {
        using enum opcode;
        const auto source = sources_.source(bci, depth);
        if (!source || links == 0 || parts_left_ == 0) return std::nullopt;
        --parts_left_;
        const std::uint8_t* const at = &code_.bytes[*source];
        const opcode op{*at};
        const auto named_member = [&] { return file_.pool.member_ref(read_u2(at + 1)); };
        if (const auto access = local_access_at(at)) return variable(access->slot, *source, bci);
        if (is_between(op, iconst_m1, iconst_5)) return formatted("{}", static_cast<int>(distance(iconst_m1, op)) - 1);
        if (names_a_method(op)) return abbreviated_method_name(named_member());
        switch (op) {
        case aconst_null: return "null";
        case bipush: return formatted("{}", int{read_s1(at + 1)});
        case sipush: return formatted("{}", read_s2(at + 1));
        case getstatic:
            return formatted("{}.{}", abbreviated_class_name(named_member().class_name), named_member().name);
        case getfield: {
            const auto holder = expression(*source, 0, links - 1);
            return formatted("{}{}", holder ? *holder + '.' : "", named_member().name);
        }
        case iaload:
        case aaload: {
            const std::string array = expression(*source, 1, links - 1).value_or("<array>");
            return formatted("{}[{}]", array, expression(*source, 0, links).value_or("..."));
        }
        default: return std::nullopt;
        }
    }

    std::string variable(unsigned slot, std::size_t loaded_at, std::size_t used_at) const {
        const std::string_view name = file_.local_variable_name(code_, slot, loaded_at);
        if (!name.empty()) return std::string{name};
        if (!sources_.is_written(used_at, slot)) {
            unsigned next_slot = method_.is(acc_static) ? 0 : 1;
            if (slot < next_slot) return "this";
            unsigned number = 1;
            for (const std::string_view parameter : parameters{file_.descriptor(method_)}) {
                next_slot += slots_of(basic_type_of(parameter));
                if (slot < next_slot) return formatted("<parameter{}>", number);
                ++number;
            }
        }
        return formatted("<local{}>", slot);
    }

    const class_file& file_;
    const member& method_;
    const code_attribute& code_;
    operand_sources sources_;
    unsigned parts_left_ = 100;  ///< Indexes nest without using up links; this bounds the recursion.
};

}  // namespace detail

VMKIT_DECL std::string null_pointer_message(const class_file& file, const member& method, std::size_t bci) {
    const auto code = file.code(method);
    if (!code || bci >= code->bytes.size() || instruction_length(code->bytes, bci) == 0) return {};
    const auto action = detail::failed_action_at(file.pool, &code->bytes[bci]);
    if (!action) return {};
    detail::operand_describer describer{file, method, *code, bci};
    return formatted("Cannot {}{}", action->description, describer.cause(bci, action->null_depth));
}

}  // namespace vmkit::classfile
