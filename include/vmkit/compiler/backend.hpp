#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <vmkit/code/operands.hpp>
#include <vmkit/compiler/broker/compile_commands.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/fast_paths/heap_paths.hpp>
#include <vmkit/compiler/inlining_rule.hpp>
#include <vmkit/compiler/x64/cpu_features.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit::compiler {

/// The addresses of the shared routines of `stubs.ipp`. The table lies in the low window, and code calls through it.
struct stub_table {
    /// Pushes the frame of the method in eax and interprets it. The `entry` of a method with no machine code.
    address interpret_call;
    /// Interprets the frame that was just pushed, whose stack check has failed.
    address interpret_pushed;
    /// Called, with an `exit_record` after the call. Keeps every register but the scratch ones.
    address take_exit;
    /// Runs the builtin in rdx on the frame, and returns its result unless it throws.
    address call_builtin;
    /// Pops a barrier_function and its two words, and calls it. Keeps every register.
    address call_barrier;
    /// Called at a `site` of optimised code. Keeps every register.
    address enter_site = 0;
    /// Counts the class in ecx in the `receiver_cell` at rdx. Changes only eax and the flags.
    address count_receiver = 0;
};

class pass_times;

/// What a backend compiles for. It outlives the backend.
struct environment {
    const runtime& vm;
    const heap_paths& heap;
    const stub_table& stubs;
    inlining_rule inlining;
    cpu_features cpu = cpu_features::of_this_machine();
    /// Null unless -XX:+CITime asks for them.
    pass_times* times = nullptr;
};

/// Where a frame that stands at a `loop` instruction can go on in machine code.
struct loop_entry {
    code::code_pointer pc;
    std::uint32_t offset;
};

/// It runs at any address, and starts with its entry: for a `compilation::loop`, the entry at that loop.
struct machine_code {
    std::span<const std::uint8_t> bytes;
    std::vector<loop_entry> loops;
    /// Where the bytes have a 32-bit offset from their own start, to which their address is added.
    std::vector<std::uint32_t> relocations{};
    /// Where a `site_writer`'s bytes start, if the code has frames of its own kind; else 0.
    std::uint32_t sites_offset = 0;
};

/// What the engine must know of a backend. The defaults suit an optimiser.
struct backend_traits {
    /// It takes microseconds, so the thread that finds a method hot runs it, and stays `running` meanwhile: no object
    /// moves. Any other backend runs on compiler threads, which are safe.
    bool is_quick = false;
    /// Each compilation has an entry at every loop. Any other backend is asked for one loop at a time, with
    /// `compilation::loop`, and may decline.
    bool enters_every_loop = false;
    /// It honours `compilation::counts`, so a tier above it learns which methods are hot, and what they do.
    bool can_count = false;
    /// Its frames have `site`s, and it may use `compilation::embedded`. Any other backend's frames are the
    /// interpreter's, and it leaves them through `take_exit`.
    bool speculates = true;
};

/// A compiler. Each thread that compiles has an object of its own.
///
/// Its code follows `x64/conventions.hpp` and does just what the interpreter would. Whenever it calls or exits, its
/// frames either have `site`s or are as the interpreter would have them, and take at most `inlining_stack_allowance`
/// more stack.
class backend {
public:
    backend() = default;
    backend(const backend&) = delete;
    backend& operator=(const backend&) = delete;
    virtual ~backend() = default;

    /// Compiles a translated method, or declines: by returning nothing, or with a reason by throwing `abandoned`.
    /// The bytes may lie in the job's arena; otherwise they are good until the next call.
    virtual std::optional<machine_code> compile(compilation& job) = 0;
};

}  // namespace vmkit::compiler
