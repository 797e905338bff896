#pragma once

#include <algorithm>
#include <chrono>

#include <vmkit/jdk/intrinsics/bodies/adapter.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::jdk {

namespace service_natives {

/// A direct buffer that starts with `initial`. Counters are private to the process, and last as long as the VM.
inline object* new_counter(thread& self, std::span<const std::byte> initial, std::int32_t size) {
    const std::size_t capacity = static_cast<std::size_t>(size);
    std::pmr::memory_resource& arena = self.vm.core.object_class->owner->arena();
    auto* memory = static_cast<std::byte*>(arena.allocate(std::max<std::size_t>(capacity, 1), alignof(std::int64_t)));
    std::copy_n(initial.begin(), std::min(initial.size(), capacity), memory);
    return construct(self, "java/nio/DirectByteBuffer", "(JI)V", {static_cast<std::int64_t>(address_of(memory)), size});
}

inline object* new_long_counter(thread& self, object* name, std::int32_t /*variability*/, std::int32_t /*units*/,
                                std::int64_t initial) {
    require_non_null(self, name);
    return new_counter(self, std::as_bytes(std::span{&initial, 1}), sizeof initial);
}

inline object* new_bytes_counter(thread& self, object* name, std::int32_t /*variability*/, std::int32_t /*units*/,
                                 object* initial, std::int32_t size) {
    require_non_null(self, name);
    if (size < 0) throw_new(self, "java/lang/IllegalArgumentException", formatted("negative counter length: {}", size));
    return new_counter(self, elements_of<std::byte>(self, require_non_null(self, initial)), size);
}

inline void refuse_attach(thread& self) {
    throw_new(self, "java/lang/IllegalArgumentException", "vmkit does not share performance counters (Perf.attach)");
}

inline std::int64_t ticks(thread& self) {
    return std::chrono::nanoseconds{std::chrono::steady_clock::now() - self.vm.started}.count();
}

inline std::int64_t ticks_per_second(thread&) { return std::nano::den; }

/// No compiler vectorises the Vector API, so its Java code picks the smallest shape.
inline std::int32_t max_lane_count(thread&) { return -1; }

inline std::int32_t register_vector_natives(thread&) { return 0; }

inline void refuse_foreign_linker(thread& self) {
    throw_new(self, "java/lang/UnsatisfiedLinkError", "vmkit has no foreign linker (jdk.incubator.foreign.CLinker)");
}

}  // namespace service_natives

VMKIT_DECL std::span<const substitution> service_builtins() {
    using namespace service_natives;
    constexpr std::string_view perf = "jdk/internal/perf/Perf";
    constexpr std::string_view vectors = "jdk/internal/vm/vector/VectorSupport";
    constexpr builtin no_foreign_linker = as_builtin<refuse_foreign_linker>;
    static constexpr substitution table[] = {
        {perf, "registerNatives", "", nothing_to_do},
        {perf, "createLong", "", without_receiver<new_long_counter>},
        {perf, "createByteArray", "", without_receiver<new_bytes_counter>},
        {perf, "attach", "(Ljava/lang/String;II)Ljava/nio/ByteBuffer;", without_receiver<refuse_attach>},
        {perf, "detach", "", nothing_to_do},
        {perf, "highResCounter", "", without_receiver<ticks>},
        {perf, "highResFrequency", "", without_receiver<ticks_per_second>},
        {vectors, "registerNatives", "", as_builtin<register_vector_natives>},
        {vectors, "getMaxLaneCount", "", as_builtin<max_lane_count>},
        // Each of these classes registers its natives as it is initialised, so none of the others is reached.
        {"jdk/internal/invoke/NativeEntryPoint", "registerNatives", "", no_foreign_linker},
        {"jdk/internal/foreign/abi/ProgrammableInvoker", "registerNatives", "", no_foreign_linker},
        {"jdk/internal/foreign/abi/ProgrammableUpcallHandler", "registerNatives", "", no_foreign_linker},
        {"jdk/internal/foreign/abi/UpcallStubs", "registerNatives", "", no_foreign_linker},
    };
    return table;
}

}  // namespace vmkit::jdk
