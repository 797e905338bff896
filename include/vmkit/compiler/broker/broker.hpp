#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <vmkit/compiler/broker/compile_arena.hpp>
#include <vmkit/compiler/compile_rules.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::compiler {

struct compile_request {
    /// It has a `method_record`.
    method* wanted = nullptr;
    /// As `compilation::loop`.
    code::code_pointer loop = nullptr;
    int tier = 0;
    /// Code of the same tier is there, and is out of date.
    bool replaces = false;
};

/// What one thread compiles with.
struct workbench {
    workbench(std::size_t arena_limit, gauge& arena_total) : arena{arena_limit, arena_total} {}

    compile_arena arena;
    /// Made on first need.
    std::unique_ptr<backend> compiler;
};

/// Gets each request to a thread that compiles it: the asking thread itself for a quick backend, or else one of the
/// tier's compiler threads, which take the hottest method first. They start with the backlog and end when idle.
///
/// It is never destroyed while a compiler thread lives.
class broker {
public:
    class client {
    public:
        /// Compiles and installs. `self` is running, and may be safe meanwhile unless the backend is quick.
        virtual void compile(thread& self, workbench& bench, const compile_request& request) noexcept = 0;
        /// Hears of a request that is about to join a queue, on the thread that made it.
        virtual void note_queued(const compile_request& request) = 0;

    protected:
        ~client() = default;
    };

    broker(runtime& vm, const std::vector<tier>& tiers, client& served);

    /// `self` is running. If it `waits`, objects may move. If not, the request may be dropped, so the caller asks again
    /// while the method stays hot; that also makes a queued request more urgent.
    void submit(thread& self, const compile_request& request, bool waits);

    std::size_t queue_length(int tier);

    /// While the world is stopped.
    void forget(function_ref<bool(const method&)> is_dying);
    /// Drops what is queued, and does not wait for what is being compiled.
    void shut_down();

    gauge_reading arena_memory() const { return arena_memory_.read(); }

private:
    using clock = std::chrono::steady_clock;

    struct queued_request {
        compile_request request;
        bool is_awaited;
        clock::time_point queued;
        /// When `heat` was last seen to change.
        clock::time_point heard_from;
        std::uint16_t heat;
    };

    /// The state of one tier.
    struct desk {
        desk(broker& owner, bool quick) : parent{owner}, is_quick{quick} {}

        broker& parent;
        const bool is_quick;
        /// For a quick backend. Only running threads lock it, and they do not poll.
        std::mutex bench_mutex;
        std::optional<workbench> bench;

        std::vector<queued_request> queue;
        std::condition_variable has_work;
        unsigned threads = 0;
        unsigned idle_threads = 0;
    };

    void compile_here(thread& self, desk& at, const compile_request& request, bool waits);
    void enqueue(desk& at, const compile_request& request, bool is_awaited);
    void await(thread& self, const compile_request& request);
    void drop_if(desk& at, function_ref<bool(const queued_request&)> is_unwanted);

    void start_thread(desk& at);
    void run_thread(desk& at) noexcept;
    void note_thread_gone(desk& at);
    /// Returns false when the thread is to end.
    bool await_work(desk& at);
    void serve_hottest(thread& self, desk& at, workbench& bench);
    std::optional<compile_request> take_hottest(desk& at);

    runtime& vm_;
    client& client_;
    gauge arena_memory_;

    /// Guards the queues and all below. Its holders never poll or become running.
    std::mutex mutex_;
    std::deque<desk> desks_;
    std::condition_variable request_ended_;
    /// For each tier; 0 until it is needed.
    unsigned thread_limit_ = 0;
    bool is_shut_down_ = false;
};

}  // namespace vmkit::compiler
