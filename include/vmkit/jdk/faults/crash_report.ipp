#pragma once

#include <dlfcn.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <cstdarg>
#include <vmkit/jdk/faults/signal_stack.hpp>
#include <vmkit/support/native_stack.hpp>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/jdk/faults/crash_report.hpp>
#include <vmkit/jdk/faults/mapped_files.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/threads/thread.hpp>

// The heap of C may be what is broken, so nothing here allocates. Each line is written at once, since a second fault
// ends the process.
namespace vmkit::jdk {
namespace crashes {

/// A handler gets no argument through which to find it.
inline constinit const char* composition = nullptr;

constexpr int most_frames = 64;

[[gnu::format(printf, 1, 2)]] inline void say(const char* format, ...) {
    char line[1024];
    std::va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(line, sizeof(line), format, arguments);
    va_end(arguments);
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, line, std::strlen(line));
}

/// Whether the saved frame pointers lead from here to the bottom of the thread's Java stack.
inline bool is_frame(const thread& self, address candidate) {
    const address_range stack{self.java_stack.range().begin + 2 * page_size, self.java_stack.range().end};
    while (candidate % alignof(frame) == 0 && stack.contains(candidate)) {
        const address caller = address_of(pointer_at<frame>(candidate)->caller);
        if (caller == 0) return candidate + sizeof(frame) == stack.end;
        if (caller <= candidate) return false;
        candidate = caller;
    }
    return false;
}

/// While Java code runs, its frame is in a register and the thread's record is stale.
inline frame* newest_frame(const thread& self, const mcontext_t& registers) {
    if (self.state.load() == thread_state::safe) return self.top_frame;
    if (self.java_stack.range().contains(registers.gregs[REG_RSP])) return pointer_at<frame>(registers.gregs[REG_RBP]);

    // Older frames than the last call from C++ may be in registers too.
    frame* entry = self.top_frame;
    while (is_frame(self, address_of(entry)) && !entry->is_entry()) entry = entry->caller;
    const address oldest = is_frame(self, address_of(entry)) ? address_of(entry) : self.java_stack.range().end;
    address newest = oldest;
    for (const address held : registers.gregs) {
        if (held < newest && is_frame(self, held)) newest = held;
    }
    return newest != oldest ? pointer_at<frame>(newest) : self.top_frame;
}

inline void print_java_stack(thread& self, const mcontext_t& registers) {
    self.top_frame = newest_frame(self, registers);
    stack_walk walk{self};
    for (int count = 0; walk && count < most_frames; ++walk, ++count) {
        const std::string_view holder = walk.running().holder->name();
        const std::string_view name = walk.running().name();
        say("\tat %.*s.%.*s", static_cast<int>(holder.size()), holder.data(), static_cast<int>(name.size()),
            name.data());
        const classfile::class_file& file = *walk.running().holder->file;
        const bool has_position = count != 0 && !walk.running().is_native();
        const int line =
            has_position ? file.line_number(*file.code(file.methods[walk.running().index]), walk.bci()) : -1;
        line >= 0 ? say(", line %d\n", line) : say("\n");
    }
    if (walk) say("\t...\n");
}

inline void report(int number, const siginfo_t& fault, const mcontext_t& registers) {
    void* const pc = pointer_at<void>(registers.gregs[REG_RIP]);
    Dl_info place{.dli_fname = "generated code", .dli_fbase = nullptr, .dli_sname = nullptr, .dli_saddr = nullptr};
    ::dladdr(pc, &place);  // It leaves `place` alone if no library has that address.
    say("\nvmkit: fatal signal SIG%s, address %p\nIn %s + 0x%zx %s\nThe VM is %s\n", ::sigabbrev_np(number),
        fault.si_code > 0 ? fault.si_addr : nullptr, place.dli_fname, address_of(pc) - address_of(place.dli_fbase),
        place.dli_sname != nullptr ? place.dli_sname : "", composition);
    if (thread* const self = thread::current()) {
        say("The thread's Java stack:\n");
        print_java_stack(*self, registers);
    }
}

inline void handle(int number, siginfo_t* fault, void* context) {
    mcontext_t& registers = static_cast<ucontext_t*>(context)->uc_mcontext;
    if (number == SIGBUS && survive_mapping_fault(*fault, registers)) return;
    std::signal(number, SIG_DFL);
    report(number, *fault, registers);
    std::raise(number);
}

}  // namespace crashes

VMKIT_DECL void report_crashes(const std::string& composition) {
    crashes::composition = ::strdup(composition.c_str());
    if (crashes::composition == nullptr) throw std::bad_alloc{};
    // The launcher gives its thread no guard page, so an overflow would write on whatever lies below. This fails on a
    // process's first thread, whose lowest page is not mapped yet, and which the kernel guards.
    ::mprotect(pointer_at<void>(native_stack_bounds().begin), page_size, PROT_NONE);
    static signal_stack of_main_thread;

    struct sigaction wanted{};
    wanted.sa_sigaction = crashes::handle;
    wanted.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) {
        struct sigaction current{};
        const bool is_free = ::sigaction(number, nullptr, &current) == 0 && current.sa_handler == SIG_DFL;
        if (is_free) ::sigaction(number, &wanted, nullptr);  // Only SIGKILL and SIGSTOP refuse a handler.
    }
}

VMKIT_DECL bool are_crashes_reported() { return crashes::composition != nullptr; }

}  // namespace vmkit::jdk
