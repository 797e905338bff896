#pragma once

#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/compiler/ir/node.hpp>
#include <vmkit/runtime/classes/java_class.hpp>

namespace vmkit::compiler::frontend {

template <class T>
constexpr ir::type type_for = std::same_as<T, code::int32>       ? ir::type::int32
                              : std::same_as<T, code::int64>     ? ir::type::int64
                              : std::same_as<T, float>           ? ir::type::float32
                              : std::same_as<T, double>          ? ir::type::float64
                              : std::same_as<T, code::reference> ? ir::type::reference
                                                                 : ir::type::none;

template <class Stored>
constexpr ir::storage storage_for = sizeof(Stored) == 1                   ? ir::storage::int8
                                    : std::same_as<Stored, std::uint16_t> ? ir::storage::uint16
                                    : std::same_as<Stored, std::int16_t>  ? ir::storage::int16
                                    : std::same_as<Stored, code::int32>   ? ir::storage::int32
                                    : std::same_as<Stored, code::int64>   ? ir::storage::int64
                                    : std::same_as<Stored, float>         ? ir::storage::float32
                                    : std::same_as<Stored, double>        ? ir::storage::float64
                                                                          : ir::storage::reference;

constexpr ir::storage storage_of(basic_type type) {
    using enum ir::storage;
    constexpr ir::storage by_basic_type[] = {int8, uint16, float32, float64, int8, int16, int32, int64, reference};
    return by_basic_type[static_cast<int>(type) - static_cast<int>(basic_type::boolean)];
}

/// Of a field descriptor, or "V".
constexpr ir::type type_of_descriptor(std::string_view descriptor) {
    const basic_type type = classfile::basic_type_of(descriptor);
    return type == basic_type::void_ ? ir::type::none : ir::type_of(storage_of(type));
}

/// The descriptor of what a call, or a dynamic constant, in `user` gives.
inline std::string_view result_descriptor(const method& user, std::uint16_t pool_index) {
    if (user.is_linker) return classfile::return_descriptor(user.descriptor());
    const classfile::constant_pool& pool = user.holder->file->pool;
    switch (pool.tag(pool_index)) {
    case classfile::constant_tag::dynamic: return pool.dynamic(pool_index).descriptor;
    case classfile::constant_tag::invoke_dynamic:
        return classfile::return_descriptor(pool.dynamic(pool_index).descriptor);
    default: return classfile::return_descriptor(pool.member_ref(pool_index).descriptor);
    }
}

template <class T>
constexpr ir::type type_written(code::out<T>) {
    return type_for<T>;
}

inline ir::type type_written_at(const method& user, code::code_pointer pc) {
    return code::visit_instruction(pc, [&user]<class Op>(const Op& instruction) {
        if constexpr (std::derived_from<Op, code::call_site> || std::same_as<Op, code::op::pool_primitive>) {
            return type_of_descriptor(result_descriptor(user, instruction.pool_index));
        } else if constexpr (requires { instruction.result; }) {
            return type_written(instruction.result);
        } else {
            return ir::type::none;
        }
    });
}

/// The types of the registers that a method has written by the time it reaches an instruction, by the body's columns.
/// In verified code every path gives a live register the same type, so one path is enough.
inline std::vector<ir::type> types_written_before(const method& user, const code::flow_graph& graph,
                                                  std::uint32_t goal) {
    struct arrival {
        bool is_reached = false;
        bool by_exception = false;
        std::uint32_t from = 0;
    };
    std::vector<arrival> arrivals(graph.size());
    std::vector<std::uint32_t> queue{0};
    arrivals[0].is_reached = true;
    for (std::size_t next = 0; next < queue.size() && !arrivals[goal].is_reached; ++next) {
        const std::uint32_t index = queue[next];
        const auto reach = [&](std::uint32_t target, bool by_exception) {
            if (arrivals[target].is_reached) return;
            arrivals[target] = {true, by_exception, index};
            queue.push_back(target);
        };
        if (graph[index].falls_through) reach(index + 1, false);
        for (const std::uint32_t target : graph.targets(index)) reach(target, false);
        graph.for_each_handler(index, [&](std::uint32_t target) { reach(target, true); });
    }

    std::vector<ir::type> types(graph.code().column_count());
    for (std::uint32_t index = goal; index != 0; index = arrivals[index].from) {
        const code::flow_graph::node& before = graph[arrivals[index].from];
        if (before.result == code::no_register || arrivals[index].by_exception) continue;
        ir::type& type = types[graph.code().column_of(before.result)];
        if (type == ir::type::none) type = type_written_at(user, before.pc);
    }
    return types;
}

}  // namespace vmkit::compiler::frontend
