#pragma once

#include <cstdint>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit {

/// Machine code that has objects, classes and assumptions built into it, as the runtime sees it.
class speculation {
public:
    /// Sets the method's `is_overridden`, once no code that assumes otherwise can go on. May collect.
    virtual void note_override(thread& self, method& overridden) = 0;
    /// Stores a call site's target, at that offset, once no code that has another can go on. May collect.
    virtual void retarget(thread& self, object* call_site, std::uint32_t offset, object* target) = 0;
    /// Has the thread's newest frames, which were off the stack for a while, leave any code that is invalid by now when
    /// they are returned to. Never collects.
    virtual void divert_from_invalid_code(frame& top) = 0;
    /// Has each thread that is stopped within optimised code go on in the interpreter, so that it loads again what the
    /// code had loaded. The code stays valid. The world is stopped.
    virtual void evict_top_frames() = 0;
    /// Hears that an optimised frame must be left, because it may catch an exception that its code has no way to take.
    /// Never collects.
    virtual void note_catch(thread& self, frame& optimized) = 0;

    // While the world is stopped, as in `heap_host`. Each follows the class registry's, but the last precedes it.

    virtual void visit_roots(root_scope scope, address_range young, root_visitor visit) = 0;
    virtual bool visit_reached_code(root_visitor visit) = 0;
    virtual void drop_unreached_code() = 0;

protected:
    ~speculation() = default;
};

}  // namespace vmkit
