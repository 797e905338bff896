#pragma once

#include <array>
#include <bitset>

#include <vmkit/compiler/x64/cpu_features.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/classes/boot_class_path.hpp>
#include <vmkit/jdk/intrinsics/bodies/substitutes.hpp>
#include <vmkit/jdk/jni/native_libraries.hpp>
#include <vmkit/jdk/jvmti/agent_registry.hpp>
#include <vmkit/jdk/kit_loader/hooks.hpp>
#include <vmkit/jdk/kit_loader/registry.hpp>
#include <vmkit/jdk/lang/string_table.hpp>
#include <vmkit/jdk/lang/throwables.hpp>
#include <vmkit/jdk/process/guest_exits.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/runtime/classes/name_table.hpp>

namespace vmkit::jdk {

VMKIT_DECL library17::library17(runtime& owner) : vm{owner} {
    natives = std::make_unique<native_libraries>(*this);
    boot_path = std::make_unique<boot_class_path>(*this);
    strings = std::make_unique<string_table>();
    throwables = std::make_unique<throwable_reserve>();
    life = std::make_unique<lifecycle>(*this);
    life->exits = std::make_shared<exit_listeners>();
    agents = std::make_unique<agent_registry>();
    kit_loaders = std::make_shared<kit_loader::registry>();
}

VMKIT_DECL library17::~library17() = default;

inline auto substitution_tables(const runtime& vm) {
    const compiler::cpu_features cpu = compiler::cpu_features::allowed_by(vm.settings.use_avx);
    return std::to_array<std::span<const substitution>>(
        {intrinsics(), object_builtins(), unsafe_builtins(), method_handle_builtins(), service_builtins(),
         text_primitives(cpu.avx2), array_primitives(cpu.avx2), checksum_primitives(cpu.pclmul),
         digest_primitives(cpu.sha), object_primitives(), number_primitives(), exit_builtins(vm),
         reference_builtins(vm)});
}

/// A Bloom filter, which saves most methods the search.
inline bool may_be_substituted(const runtime& vm, std::string_view method_name) {
    using filter = std::bitset<8192>;
    static const filter names = [&] {
        filter found;
        for (const std::span<const substitution> table : substitution_tables(vm)) {
            for (const substitution& row : table) found.set(hash_name(row.name) % found.size());
        }
        return found;
    }();
    return names[hash_name(method_name) % names.size()];
}

VMKIT_DECL const substitution* find_substitution(const runtime& vm, const method& target) {
    if (const substitution* const row = kit_loader::find_substitution(vm, target)) return row;
    if (!may_be_substituted(vm, target.name())) return nullptr;
    for (const std::span<const substitution> table : substitution_tables(vm)) {
        for (const substitution& row : table) {
            if (row.name != target.name() || row.class_name != target.holder->name()) continue;
            if (row.descriptor.empty() || row.descriptor == target.descriptor()) return &row;
        }
    }
    return nullptr;
}

VMKIT_DECL method_substitute library17::substitute_for(const method& target) const {
    const substitution* const row = find_substitution(vm, target);
    return row == nullptr ? method_substitute{} : method_substitute{row->function, row->instructions};
}

}  // namespace vmkit::jdk
