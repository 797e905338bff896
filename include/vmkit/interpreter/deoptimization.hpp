#pragma once

#include <string_view>

#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/support/function_ref.hpp>

/// How an optimised frame, which stands at a site, becomes the interpreter's. It is the thread's top frame afterwards.
namespace vmkit::interpreter {

/// Replaces the frame by one for each of its scopes, and makes the objects that the compiler removed, which may
/// collect. `registers` are those saved at the site, or null at a call. `reason` is for observers.
///
/// If the objects cannot be made, the frames cannot run. Their locks are released, the frame is discarded, and the
/// answer is false, with the error in `thread::exception`.
bool deoptimize(thread& self, frame& optimized, const value* registers, std::string_view reason) noexcept;

/// Visits the live registers of each method that a frame stands for. The frame is at a call. Never collects.
void for_each_value_at_call(frame& optimized, function_ref<void(const method&, value)> visit);

/// The class of a constant that has been resolved without error, or else null. Never collects.
const java_class* resolved_class(const java_class& from, std::uint16_t index);

/// Whether a handler in one of the frame's scopes might catch this. Never collects.
bool may_catch(frame& optimized, const object* exception);

/// Leaves a frame that holds nothing and catches nothing, for an exception to pass through.
void discard_frame(thread& self, frame& discarded);

}  // namespace vmkit::interpreter
