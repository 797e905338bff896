#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <vmkit/runtime/events/call_stack.hpp>
#include <vmkit/runtime/events/names.hpp>
#include <vmkit/runtime/options.hpp>
#include <vmkit/runtime/ports/heap_interface.hpp>
#include <vmkit/support/type_list.hpp>

/// What a VM tells its observers. Texts are UTF-8, sizes are in bytes, and views last only as long as their event.
/// `observe::observer` has the laws.
namespace vmkit::events {

using clock = std::chrono::steady_clock;

/// When something took place. Its event comes at the end.
struct interval {
    clock::time_point started{};
    clock::time_point ended{};

    static interval since(clock::time_point start) { return {start, clock::now()}; }
    std::chrono::nanoseconds duration() const { return ended - started; }
};

// The VM

/// The first event, before any class is loaded.
struct vm_start {
    const options& settings;
    /// What the VM's `describe()` says.
    std::string_view composition{};
    clock::time_point time{};
};

/// The last event, after the shutdown hooks.
struct vm_end {};

// Classes

/// A loader is asked for a class: by the VM, by the program, or by a loader that delegates to it.
struct class_request {
    class_name type{};
    std::string loader{};
};

/// A class has been defined. The time includes the loading of its supertypes.
struct class_load {
    class_name type{};
    std::string loader{};
    /// Empty if whoever defined it named none.
    std::string source{};
    /// Of the class file.
    std::size_t size = 0;
    interval time{};
};

/// The boot loader's classes are not verified, unless -Xverify:all is given.
struct class_verification {
    class_name type{};
    bool succeeded = true;
    interval time{};
};

/// A class is linked: its static fields exist, with their default values.
struct class_preparation {
    class_name type{};
};

/// A symbolic reference in the constant pool of `type` has been resolved.
struct class_resolution {
    class_name type{};
    /// "class", "field", "method", "method type", "method handle" or "dynamic constant".
    std::string_view kind{};
    /// As "java.lang.String", "java.lang.System.out" or "java.lang.Math.max(II)I".
    std::string symbol{};
    bool succeeded = true;
};

struct class_initialization_start {
    class_name type{};
};

/// The time includes the initialisation of its supertypes.
struct class_initialization {
    class_name type{};
    bool succeeded = true;
    interval time{};
};

struct class_unload {
    class_name type{};
};

// The heap

/// An object has been given its memory. One that the optimising compiler removed never is.
struct allocation {
    class_name type{};
    std::size_t size = 0;
};

/// An allocation that was picked at random, with a chance that grows with its size.
struct allocation_sample {
    class_name type{};
    std::size_t size = 0;
    /// The bytes that it stands for. Over any kind of allocation, the expected sum is what that kind allocated.
    std::uint64_t weight = 0;
    /// Empty if the thread has no Java frame.
    call_stack stack{};
};

struct collection {
    /// Counts from 0, as -Xlog:gc does.
    std::uint64_t number = 0;
    /// Otherwise only the young generation was collected.
    bool is_whole = false;
    /// As "Allocation Failure" or "System.gc()".
    std::string_view cause{};
    /// The collector's part of the pause. The `safepoint` that follows has all of it.
    interval time{};
    std::size_t used_before = 0;
    std::size_t used_after = 0;
    std::size_t committed = 0;
    /// What moved from the young generation to the old.
    std::size_t promoted = 0;
    /// Set if the young generation was collected by itself.
    std::optional<survivor_ages> ages{};
};

// The compilers

/// A piece of machine code that exists, or is wanted.
struct code_name {
    method_name method{};
    /// Counts from 1.
    int tier = 1;
    /// As "baseline" or "optimizing".
    std::string_view backend{};
    /// If it is for one loop only, that loop's bytecode index.
    std::optional<int> loop{};

    /// As "java.lang.String::hashCode @ 12 [baseline, counting]".
    std::string text(bool counts = false) const;
};

/// A method has joined a background compiler's queue. A quick compiler has none.
struct compilation_request {
    code_name code{};
};

struct compilation {
    enum class outcome : std::uint8_t { installed, retried, declined, discarded };

    code_name code{};
    outcome result = outcome::installed;
    /// Why it was not installed.
    std::string_view reason{};
    std::size_t code_size = 0;
    /// The code gathers a profile for the next tier.
    bool counts = false;
    /// It replaces code of its own tier.
    bool is_recompilation = false;
    interval time{};
};

/// On-stack replacement: an interpreted frame goes on in machine code, at a loop.
struct stack_replacement {
    code_name code{};
};

/// A frame leaves optimised code for the interpreter.
struct deoptimization {
    /// The outermost method of the frame, into which others may be inlined.
    method_name method{};
    std::string_view reason{};
};

/// Machine code is invalidated: later calls do not enter it.
struct code_retirement {
    code_name code{};
    std::string_view reason{};
    bool counts = false;
};

// Threads

struct thread_start {
    std::string name{};
    bool is_daemon = false;
};

struct thread_end {
    std::string name{};
};

/// A thread had to sleep until another released a monitor, and now holds it.
struct contention {
    /// Of the locked object.
    class_name type{};
    interval time{};
};

/// A thread had stopped all the others, and they now go on.
struct safepoint {
    interval time{};
    /// When the last of them stood still.
    clock::time_point reached{};
};

/// Where a thread was while it was using the CPU. It comes on the sampler's thread if that one is in native code.
struct stack_sample {
    /// The sampled thread's, as gettid(2) gives it.
    int thread_id = 0;
    /// What the thread has used since its last sample.
    std::chrono::nanoseconds cpu_time{};
    /// Never empty.
    call_stack stack{};
};

// Execution. A VM that hears any of these only interprets.

struct method_entry {
    method_name method{};
};

struct method_exit {
    method_name method{};
    bool by_exception = false;
};

/// An instruction of the register code has run, or has thrown.
struct instruction {
    method_name method{};
    std::uint8_t opcode = 0;
    /// Different for each opcode, as "add_constant<int>".
    std::string_view name{};
    /// Where it lies in memory. The next one in the code lies `size` bytes further.
    address place = 0;
    std::uint32_t size = 0;
};

using all =
    type_list<vm_start, vm_end, class_request, class_load, class_verification, class_preparation, class_resolution,
              class_initialization_start, class_initialization, class_unload, allocation, allocation_sample, collection,
              compilation_request, compilation, stack_replacement, deoptimization, code_retirement, thread_start,
              thread_end, contention, safepoint, stack_sample, method_entry, method_exit, instruction>;

}  // namespace vmkit::events
