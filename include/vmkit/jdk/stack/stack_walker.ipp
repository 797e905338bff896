#pragma once

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/invoke/member_names.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/objects.hpp>

// java.lang.StackWalker fetches frames in batches. Its anchor is the address of a `cursor` in JVM_CallStackWalk, which
// is still running while the walker's function asks for more; Java checks the thread and forgets the anchor afterwards.
namespace vmkit::jdk {

namespace stack_walker {

// The bits of a walk's mode.
constexpr jlong classes_only = 0x2;
constexpr jlong finds_caller = 0x4;
constexpr jlong shows_hidden_frames = 0x20;
constexpr jlong live_frames = 0x100;

class cursor {
public:
    /// Starts below the walker's own frames, and `skipped` more.
    cursor(thread& self, const java_class& walker_base, jint skipped) : self_{self}, walk_{self} {
        const auto is_walkers = [&](const java_class& holder) {
            return &holder == &walker_base || holder.super == &walker_base || holder.name() == "java/lang/StackWalker";
        };
        while (walk_ && is_walkers(*walk_.running().holder)) ++walk_;
        for (; walk_ && skipped > 0; --skipped) ++walk_;
    }

    /// Fills at most `count` elements from `start`, and returns the index after the last. Collects only if it throws.
    jint fill(jlong mode, jint count, jint start, object* batch) {
        if (start < 0 || count < 0 || length_of(self_, batch) - start < count) {
            throw_new(self_, "java/lang/IllegalArgumentException", "not enough space in buffers");
        }
        const bool skips_hidden = (mode & shows_hidden_frames) == 0 || (mode & finds_caller) != 0;
        jint end = start;
        for (; walk_ && end - start < count; ++walk_) {
            method& running = walk_.running();
            if (running.is_linker || (skips_hidden && has_mark(running, method_mark::hidden))) continue;
            if ((mode & finds_caller) != 0 && end == start) refuse_if_caller_sensitive(running);

            if ((mode & classes_only) != 0) {
                store_element(self_, batch, end++, running.holder->mirror());
            } else {
                describe_frame(load_element(self_, batch, end++));
            }
        }
        return end;
    }

private:
    void describe_frame(object* frame_info) const {
        describe_method(self_, get_field(self_, frame_info, "memberName").reference(), walk_.running());
        set_field(self_, frame_info, "bci", std::int32_t{walk_.bci()});
    }

    void refuse_if_caller_sensitive(method& asking) const {
        if (!has_mark(asking, method_mark::caller_sensitive)) return;
        const auto name = classfile::external_method_name(asking.holder->name(), asking.name(), asking.descriptor());
        throw_new(self_, "java/lang/UnsupportedOperationException",
                  formatted("StackWalker::getCallerClass called from @CallerSensitive '{}' method", name));
    }

    thread& self_;
    stack_walk walk_;
};

}  // namespace stack_walker

VMKIT_JVM_ENTRY jobject JVM_CallStackWalk(JNIEnv* env, jobject walker, jlong mode, jint skipped, jint count, jint start,
                                          jobjectArray batch) {
    return enter_vm<jobject>(env, [&](thread& self) {
        if ((mode & stack_walker::live_frames) != 0) {
            throw_new(self, "java/lang/UnsupportedOperationException", "vmkit does not implement LiveStackFrame");
        }
        java_class& walker_base = boot_class(self, "java/lang/StackStreamFactory$AbstractStackWalker");
        stack_walker::cursor position{self, walker_base, skipped};
        const jint end = position.fill(mode, count, start, require_non_null(self, target_of(batch)));

        method& consume = *walker_base.declared_method("doStackWalk", "(JIIII)Ljava/lang/Object;");
        const auto anchor = static_cast<std::int64_t>(address_of(&position));
        return call(self, consume, {target_of(walker), anchor, skipped, count, start, end}).reference();
    });
}

VMKIT_JVM_ENTRY jint JVM_MoreStackWalk(JNIEnv* env, jobject, jlong mode, jlong anchor, jint count, jint start,
                                       jobjectArray batch) {
    return enter_vm<jint>(env, [&](thread& self) {
        auto& position = *pointer_at<stack_walker::cursor>(anchor);
        return position.fill(mode, count, start, require_non_null(self, target_of(batch)));
    });
}

}  // namespace vmkit::jdk
