#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/invoke/member_names.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/stack/backtrace.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>
#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk {

namespace stack_traces {

/// Writes frames into StackTraceElements.
class element_writer {
public:
    explicit element_writer(thread& self) : self_{self}, type_{boot_class(self, "java/lang/StackTraceElement")} {}

    java_class& element_class() const { return type_; }

    /// The caller keeps the frame's class alive.
    void write(object* target, traced_frame traced) const { write(target, traced.running(), traced.bci()); }

    void write(object* target, const method& running, std::uint16_t bci) const {
        const rooted element{self_, target};
        const auto set = [&](std::uint32_t offset, object* stored) { store_reference(self_, element, offset, stored); };
        const java_class& holder = *running.holder;
        const known_fields& fields = fields_of(self_);

        set(class_object_, holder.mirror());
        set(class_name_, name_of(holder));
        set(method_name_, intern(self_, running.name()));
        if (const auto source = holder.file->source_file()) set(file_name_, intern(self_, *source));
        element->at<std::int32_t>(line_number_) = line_number_of(running, bci);

        if (const object* class_loader = load_reference(self_, holder.mirror(), fields.class_loader)) {
            set(loader_name_, load_reference(self_, class_loader, fields.loader_name));
        }
        if (const object* java_module = load_reference(self_, holder.mirror(), fields.class_module)) {
            set(module_name_, load_reference(self_, java_module, fields.module_name));
            set(module_version_, version_of(java_module));
        }
    }

private:
    std::uint32_t offset(std::string_view name) const { return field_named(type_, name).offset; }

    object* name_of(const java_class& type) const {
        const std::uint32_t cache = fields_of(self_).class_name;
        if (object* const known = load_reference(self_, type.mirror(), cache)) return known;
        object* const name = intern(self_, type.external_name());
        store_reference(self_, type.mirror(), cache, name);
        return name;
    }

    object* version_of(const object* java_module) const {
        const object* const descriptor = get_field(self_, java_module, "descriptor").reference();
        const object* const version = descriptor ? get_field(self_, descriptor, "version").reference() : nullptr;
        return version ? get_field(self_, version, "version").reference() : nullptr;
    }

    thread& self_;
    java_class& type_;
    std::uint32_t class_object_ = offset("declaringClassObject");
    std::uint32_t class_name_ = offset("declaringClass");
    std::uint32_t method_name_ = offset("methodName");
    std::uint32_t file_name_ = offset("fileName");
    std::uint32_t line_number_ = offset("lineNumber");
    std::uint32_t loader_name_ = offset("classLoaderName");
    std::uint32_t module_name_ = offset("moduleName");
    std::uint32_t module_version_ = offset("moduleVersion");
};

inline std::string frame_line(std::string_view holder, std::string_view name, std::optional<std::string_view> source,
                              int line) {
    constexpr int native_line = -2;
    std::string location{source.value_or("Unknown Source")};
    if (source && line >= 0) location += formatted(":{}", line);
    return formatted("\tat {}.{}({})\n", holder, name, line == native_line ? "Native Method" : location);
}

inline std::string frame_line(const traced_frame& traced) {
    const method& running = traced.running();
    return frame_line(running.holder->external_name(), running.name(), running.holder->file->source_file(),
                      line_number_of(running, traced.bci()));
}

inline std::string frame_line(thread& self, const object* element) {
    const auto text_in = [&](std::string_view name) -> std::optional<std::string> {
        const object* const text = get_field(self, element, name).reference();
        return text != nullptr ? std::optional{text_of(self, text)} : std::nullopt;
    };
    return frame_line(text_in("declaringClass").value_or("null"), text_in("methodName").value_or("null"),
                      text_in("fileName"), get_field(self, element, "lineNumber").as<std::int32_t>());
}

/// The StackTraceElement[] that stands for a throwable's backtrace, as after setStackTrace or deserialisation, or null.
inline const object* assigned_trace(thread& self, const object* throwable) {
    const java_class& type = *self.vm.core.throwable_class;
    const object* const unassigned = load_reference(self, type.mirror(), field_named(type, "UNASSIGNED_STACK").offset);
    const object* const elements = get_field(self, throwable, "stackTrace").reference();
    return elements != unassigned ? elements : nullptr;
}

}  // namespace stack_traces

VMKIT_DECL std::vector<traced_frame> visible_frames(thread& self, const thread& walked, int depth) {
    std::vector<traced_frame> frames;
    for (stack_walk walk{walked}; walk && static_cast<int>(frames.size()) != depth; ++walk) {
        if (has_mark(walk.running(), method_mark::hidden)) continue;
        frames.push_back(traced_frame::at(walk));
        if (walk.running().holder->can_be_unloaded()) self.handles->add(walk.running().holder->mirror());
    }
    return frames;
}

VMKIT_DECL object* new_stack_trace(thread& self, std::span<const traced_frame> frames) {
    const stack_traces::element_writer writer{self};
    initialize_class(self, writer.element_class());
    const java_class& array_class = array_class_of(self, writer.element_class());
    const rooted elements{self, allocate_array(self, array_class, static_cast<std::int32_t>(frames.size()))};
    for (std::size_t index = 0; index != frames.size(); ++index) {
        object* const element = allocate_instance(self, writer.element_class());
        store_element(self, elements, index, element);
        writer.write(element, frames[index]);
    }
    return elements;
}

VMKIT_DECL std::string describe_frames(thread& self, object* throwable) {
    std::string text;
    if (const object* const elements = stack_traces::assigned_trace(self, throwable)) {
        for (std::int32_t index = 0; index != length_of(self, elements); ++index) {
            const object* const element = load_element(self, elements, static_cast<std::size_t>(index));
            if (element != nullptr) text += stack_traces::frame_line(self, element);
        }
    } else {
        for (const traced_frame& traced : backtrace_of(self, throwable)) text += stack_traces::frame_line(traced);
    }
    return text;
}

VMKIT_DECL std::string describe_throwable(thread& self, object* throwable) {
    const std::uint32_t message_offset = field_named(*self.vm.core.throwable_class, "detailMessage").offset;
    const std::uint32_t cause_offset = field_named(*self.vm.core.throwable_class, "cause").offset;

    std::string text;
    std::vector<const object*> described;
    while (throwable != nullptr && std::find(described.begin(), described.end(), throwable) == described.end()) {
        text += formatted("{}{}", described.empty() ? "" : "Caused by: ", class_of(throwable).external_name());
        if (const object* message = load_reference(self, throwable, message_offset))
            text += ": " + text_of(self, message);
        text += '\n' + describe_frames(self, throwable);
        described.push_back(throwable);
        throwable = load_reference(self, throwable, cause_offset);
    }
    return modified_utf8::to_utf8(text);
}

VMKIT_JVM_ENTRY void JVM_InitStackTraceElementArray(JNIEnv* env, jobjectArray elements, jobject throwable) {
    enter_vm<void>(env, [&](thread& self) {
        const stack_traces::element_writer writer{self};
        const std::span<const traced_frame> in_heap = backtrace_of(self, require_non_null(self, target_of(throwable)));
        const std::vector<traced_frame> frames{in_heap.begin(), in_heap.end()};
        if (static_cast<std::size_t>(length_of(self, require_non_null(self, target_of(elements)))) != frames.size()) {
            throw_new(self, "java/lang/IndexOutOfBoundsException");
        }
        for (std::size_t index = 0; index != frames.size(); ++index) {
            writer.write(require_non_null(self, load_element(self, target_of(elements), index)), frames[index]);
        }
    });
}

VMKIT_JVM_ENTRY void JVM_InitStackTraceElement(JNIEnv* env, jobject element, jobject frame_info) {
    enter_vm<void>(env, [&](thread& self) {
        const stack_traces::element_writer writer{self};
        method& running = method_of_member_name(self, get_field(self, target_of(frame_info), "memberName").reference());
        const auto bci = get_field(self, target_of(frame_info), "bci").as<std::uint16_t>();
        writer.write(target_of(element), running, bci);
    });
}

}  // namespace vmkit::jdk
