#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/classes/pool_cache.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::classes {

struct symbol_description {
    std::string_view kind;
    std::string symbol;
};

inline std::string describe_member(const classfile::constant_pool& pool, std::uint16_t index) {
    const classfile::member_ref_constant member = pool.member_ref(index);
    return formatted("{}.{}{}", classfile::external_class_name(member.class_name), member.name,
                     member.descriptor.starts_with('(') ? member.descriptor : "");
}

inline symbol_description describe_symbol(const classfile::constant_pool& pool, std::uint16_t index) {
    using enum classfile::constant_tag;
    switch (pool.tag(index)) {
    case class_: return {"class", classfile::external_class_name(pool.class_name(index))};
    case field_ref: return {"field", describe_member(pool, index)};
    case method_type: return {"method type", std::string{pool.method_type(index)}};
    case method_handle: return {"method handle", describe_member(pool, pool.method_handle(index).member_index)};
    case dynamic: return {"dynamic constant", std::string{pool.dynamic(index).name}};
    default: return {"method", describe_member(pool, index)};
    }
}

VMKIT_DECL void announce_resolution(thread& self, const java_class& from, std::uint16_t index, bool succeeded) {
    const classfile::constant_pool& pool = from.file->pool;
    if (pool.tag(index) == classfile::constant_tag::string) return;  // It refers to nothing.
    events::announce(self.vm, [&] {
        const auto [kind, symbol] = describe_symbol(pool, index);
        return events::class_resolution{events::name_of(from), kind, modified_utf8::to_utf8(symbol), succeeded};
    });
}

}  // namespace vmkit::classes
