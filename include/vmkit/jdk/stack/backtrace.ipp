#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/null_pointer_message.hpp>
#include <vmkit/code/body.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/stack/backtrace.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

namespace backtraces {

constexpr std::size_t usual_depth = 1024;
constexpr std::int32_t reserved_depth = 32;

/// Returns the part of `room` that it filled.
inline std::span<traced_frame> capture(thread& self, const java_class& thrown, std::span<traced_frame> room) {
    if (!self.vm.settings.stack_trace_in_throwable) return {};
    const std::size_t limit = self.vm.settings.max_stack_trace_depth;
    if (limit != 0 && limit < room.size()) room = room.first(limit);
    stack_walk walk{self};
    for (const std::string_view making : {"fillInStackTrace", "<init>"}) {
        while (walk && walk.running().name() == making && thrown.is_subtype_of(*walk.running().holder)) ++walk;
    }
    std::size_t depth = 0;
    for (bool called_hidden = false; walk && depth != room.size(); ++walk) {
        const bool is_hidden = has_mark(walk.running(), method_mark::hidden) && !self.vm.settings.show_hidden_frames;
        if (!is_hidden) room[depth++] = traced_frame::at(walk, called_hidden);
        called_hidden = is_hidden;
    }
    return room.first(depth);
}

/// Visits at least one class of each owner that can be unloaded.
template <class Visit>
void for_each_class_to_keep(std::span<const traced_frame> frames, Visit visit) {
    const class_owner* last_kept = nullptr;
    for (const traced_frame& traced : frames) {
        const java_class& holder = *traced.running().holder;
        if (!holder.can_be_unloaded() || holder.owner == last_kept) continue;
        last_kept = holder.owner;
        visit(holder);
    }
}

inline void keep_classes(thread& self, std::span<const traced_frame> frames, object* backtrace) {
    std::size_t next = 1;
    for_each_class_to_keep(frames,
                           [&](const java_class& kept) { store_element(self, backtrace, next++, kept.mirror()); });
}

inline object* allocate(thread& self, std::int32_t depth, std::int32_t classes_to_keep) {
    const rooted frames{self, allocate_array(self, self.vm.core.array_of(basic_type::long_), depth)};
    if (classes_to_keep == 0) return frames;
    object* const backtrace = allocate_array(self, *self.vm.core.object_array_class, 1 + classes_to_keep);
    store_element(self, backtrace, 0, frames);
    return backtrace;
}

inline std::span<traced_frame> frames_in(thread& self, const object* backtrace) {
    const bool keeps_classes = shape_of(backtrace).kind == shape_kind::reference_array;
    return elements_of<traced_frame>(self, keeps_classes ? load_element(self, backtrace, 0) : backtrace);
}

inline void attach(thread& self, object* throwable, object* backtrace, std::size_t depth) {
    store_reference(self, throwable, fields_of(self).throwable_backtrace, backtrace);
    throwable->at<std::int32_t>(fields_of(self).throwable_depth) = static_cast<std::int32_t>(depth);
}

}  // namespace backtraces

VMKIT_DECL void fill_in_backtrace(thread& self, object* throwable) {
    const rooted kept{self, throwable};
    std::array<traced_frame, backtraces::usual_depth> room;
    std::span<traced_frame> frames = backtraces::capture(self, class_of(throwable), room);
    std::vector<traced_frame> more_room;
    for (std::size_t size = room.size(); frames.size() == size && size != self.vm.settings.max_stack_trace_depth;) {
        size *= 4;
        more_room.resize(size);
        frames = backtraces::capture(self, class_of(throwable), more_room);
    }
    std::int32_t classes_to_keep = 0;
    backtraces::for_each_class_to_keep(frames, [&](const java_class&) { ++classes_to_keep; });

    try {
        object* const backtrace = backtraces::allocate(self, static_cast<std::int32_t>(frames.size()), classes_to_keep);
        std::copy(frames.begin(), frames.end(), backtraces::frames_in(self, backtrace).begin());
        if (classes_to_keep != 0) backtraces::keep_classes(self, frames, backtrace);
        backtraces::attach(self, kept, backtrace, frames.size());
    } catch (const java_exception&) {
        take_exception(self);
        backtraces::attach(self, kept, nullptr, 0);
    }
}

VMKIT_DECL void reserve_backtrace(thread& self, object* throwable) {
    const rooted kept{self, throwable};
    object* const backtrace = backtraces::allocate(self, backtraces::reserved_depth, backtraces::reserved_depth);
    backtraces::attach(self, kept, backtrace, 0);
}

VMKIT_DECL void fill_in_reserved_backtrace(thread& self, object* throwable) {
    object* const backtrace = load_reference(self, throwable, fields_of(self).throwable_backtrace);
    const auto frames = backtraces::capture(self, class_of(throwable), backtraces::frames_in(self, backtrace));
    backtraces::keep_classes(self, frames, backtrace);
    backtraces::attach(self, throwable, backtrace, frames.size());
}

VMKIT_DECL std::span<const traced_frame> backtrace_of(thread& self, const object* throwable) {
    const object* const backtrace = load_reference(self, throwable, fields_of(self).throwable_backtrace);
    if (backtrace == nullptr) return {};
    const std::span<const traced_frame> frames = backtraces::frames_in(self, backtrace);
    const std::size_t depth = throwable->at<std::uint32_t>(fields_of(self).throwable_depth);
    return frames.first(std::min(depth, frames.size()));
}

VMKIT_DECL std::uint16_t traced_frame::bci() const {
    return pc == 0 ? 0 : running().body->origin_of(pointer_at<std::byte>(pc)).bci;
}

VMKIT_JVM_ENTRY void JVM_FillInStackTrace(JNIEnv* env, jobject throwable) {
    enter_vm<void>(env, [&](thread& self) { fill_in_backtrace(self, target_of(throwable)); });
}

VMKIT_JVM_ENTRY jstring JVM_GetExtendedNPEMessage(JNIEnv* env, jthrowable exception) {
    return enter_vm<jstring>(env, [&](thread& self) -> object* {
        const std::span<const traced_frame> frames = backtrace_of(self, target_of(exception));
        if (!self.vm.settings.show_code_details_in_exception_messages || frames.empty()) return nullptr;
        const traced_frame top = frames.front();
        if (top.called_hidden_frame || top.running().is_native()) return nullptr;

        const classfile::class_file& file = *top.running().holder->file;
        const std::string message = classfile::null_pointer_message(file, file.methods[top.running().index], top.bci());
        return message.empty() ? nullptr : new_string(self, message);
    });
}

}  // namespace vmkit::jdk
