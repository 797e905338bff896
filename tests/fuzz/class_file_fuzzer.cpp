// Takes any bytes as far as the VM would: through the reader, the verifier, the translator and the stack maps.

#include <cstdint>
#include <memory_resource>

#include <vmkit/classfile/class_file.ipp>
#include <vmkit/classfile/descriptor.ipp>
#include <vmkit/classfile/names.ipp>
#include <vmkit/classfile/null_pointer_message.ipp>
#include <vmkit/classfile/reader.ipp>
#include <vmkit/classfile/verifier.ipp>
#include <vmkit/code/assembler.ipp>
#include <vmkit/code/flow_graph.ipp>
#include <vmkit/code/translator.ipp>
#include <vmkit/support/formatted.ipp>
#include <vmkit/support/mapping.hpp>

#include "fuzz_target.hpp"

namespace {

using namespace vmkit;
using classfile::class_file;

/// Agrees to everything, so that as much code as possible reaches the translator.
class obliging_hierarchy final : public classfile::class_hierarchy {
public:
    bool is_interface(std::string_view) override { return false; }
    bool is_subclass(std::string_view, std::string_view) override { return true; }
    bool is_superclass_of_current(std::string_view) override { return true; }
    bool is_protected_in_other_package(std::string_view, std::string_view, std::string_view) override { return false; }
};

void read_attributes(const class_file& file) {
    for (const auto members : {file.fields, file.methods, file.record_components}) {
        for (const classfile::member& each : members) {
            file.has_annotation(each, "Ljava/lang/Deprecated;");
            file.signature(each);
        }
    }
    for (const classfile::inner_class row : file.inner_classes()) file.pool.class_name(row.inner_class_index);
    for (const std::uint16_t index : file.nest_members()) file.pool.class_name(index);
    for (std::size_t i = 0; i < file.bootstrap_offsets.size(); ++i) file.bootstrap_method(i);
    file.source_file();
    file.enclosing_method();
    file.permitted_subclasses();
}

/// Each position costs a pass over the method, so a few of them stand for all.
constexpr std::size_t positions_per_method = 4;

void translate(const class_file& file, const classfile::member& method, std::pmr::memory_resource& arena) {
    const code::body& body = code::translate({file, method, {}, {}, false}, arena);
    const code::flow_graph graph{body};
    const code::liveness live{graph, code::liveness::handlers::followed};
    for (std::uint32_t index = 0; index < graph.size(); index += graph.size() / positions_per_method + 1) {
        if (graph[index].is_pure) continue;
        code::reference_registers(body, graph[index].pc, {});
        classfile::null_pointer_message(file, method, body.origin_of(graph[index].pc).bci);
    }
}

void load(std::span<const std::uint8_t> bytes) {
    static const mapping low_memory{64 * mebibyte, MAP_32BIT};  // Register code is reached through 32-bit pointers.
    std::pmr::monotonic_buffer_resource low_arena{pointer_at<void>(low_memory.range().begin), low_memory.range().size(),
                                                  std::pmr::null_memory_resource()};
    std::pmr::monotonic_buffer_resource arena;
    const class_file file = classfile::read_class(bytes, arena);
    read_attributes(file);
    if (!classfile::has_stack_maps(file)) return;

    obliging_hierarchy hierarchy;
    classfile::verify_class(file, hierarchy);
    for (const classfile::member& method : file.methods) {
        if (file.code(method)) translate(file, method, low_arena);
    }
}

}  // namespace

void fuzz(std::string_view input) {
    try {
        load({reinterpret_cast<const std::uint8_t*>(input.data()), input.size()});
    } catch (const classfile::error& refusal) {
        require(*refusal.what() != '\0');
    }
}
