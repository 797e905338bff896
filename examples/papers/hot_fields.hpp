#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/class_file.hpp>
#include <vmkit/layout/compact.hpp>

namespace papers {

namespace hot_fields_parts {

namespace classfile = vmkit::classfile;

/// How often each field is used, by its name.
using heat_map = std::map<std::string_view, double>;

/// Counts a method's accesses to the fields of its own class. Those in a loop count ten times. The class has not been
/// verified yet, so nothing in its code is trusted.
inline void add_accesses(const classfile::class_file& file, classfile::byte_span code, heat_map& heat) {
    using classfile::opcode;
    struct access {
        std::size_t position;
        std::string_view field;
    };
    std::vector<access> outside_loops;

    for (std::size_t at = 0, length = 0; at < code.size(); at += length) {
        length = classfile::instruction_length(code, at);
        if (length == 0) return;
        const opcode instruction{code[at]};
        if (instruction == opcode::getfield || instruction == opcode::putfield) {
            const std::uint16_t index = classfile::read_u2(&code[at + 1]);
            if (file.pool.tag(index) != classfile::constant_tag::field_ref) continue;
            const auto named = file.pool.member_ref(index);
            if (named.class_name != file.name()) continue;
            heat[named.name] += 1;
            outside_loops.push_back({at, named.name});
        } else if (instruction >= opcode::ifeq && instruction <= opcode::goto_) {
            // A backward branch closes a loop.
            const std::size_t target = at + static_cast<std::int16_t>(classfile::read_u2(&code[at + 1]));
            for (; !outside_loops.empty() && outside_loops.back().position >= target; outside_loops.pop_back()) {
                heat[outside_loops.back().field] += 9;
            }
        }
    }
}

/// A constructor touches every field once, which tells nothing.
inline heat_map estimate_heat(const classfile::class_file& file) {
    heat_map heat;
    for (const classfile::member& method : file.methods) {
        const auto code = file.code(method);
        if (code && file.name(method) != "<init>") add_accesses(file, code->bytes, heat);
    }
    return heat;
}

/// The hottest fields, as many as fit in the cache line that starts with the header, come first. The order within
/// each part is left to the kit's packing, so it costs little space.
inline void place_hot_first(const vmkit::layout::field_group& group, vmkit::layout::field_space& space) {
    constexpr std::uint32_t cache_line = 64;

    std::uint32_t end = space.end;
    for (const vmkit::field* const each : group.fields) end += group.size_of(*each);
    if (end <= cache_line) return vmkit::layout::pack_fields(group, space);

    heat_map heat = group.file != nullptr ? estimate_heat(*group.file) : heat_map{};
    std::vector<vmkit::field*> fields{group.fields.begin(), group.fields.end()};
    std::ranges::sort(fields, std::greater{}, [&](const vmkit::field* each) {
        return std::pair{heat[each->name()] / group.size_of(*each), each->name()};
    });

    std::size_t hot_count = 0;
    for (end = space.end; end + group.size_of(*fields[hot_count]) <= cache_line; ++hot_count) {
        end += group.size_of(*fields[hot_count]);
    }
    vmkit::layout::field_group part = group;
    part.fields = std::span{fields}.first(hot_count);
    vmkit::layout::pack_fields(part, space);
    part.fields = std::span{fields}.subspan(hot_count);
    vmkit::layout::pack_fields(part, space);
}

}  // namespace hot_fields_parts

/// The default layout, but an object that is larger than a cache line has its hot fields next to its header.
struct hot_fields : vmkit::layout::compact {
    static std::string name() { return "papers::hot_fields"; }
    static constexpr vmkit::object_layout format = compact::format.placing_fields_by(hot_fields_parts::place_hot_first);
};

}  // namespace papers
