#pragma once

#include <chrono>
#include <forward_list>
#include <vector>

#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/objects/object.hpp>

namespace vmkit::compiler {

class optimized_code;

/// What stays of an `embedded_state` for as long as its code does.
struct dependencies {
    struct call_site_target {
        low_ptr<root_cell> site;
        low_ptr<root_cell> target;
        std::uint32_t field_offset;
        std::int32_t site_hash;

        bool holds(const heap_interface& heap) const { return heap.peek_reference(*site, field_offset) == *target; }
    };

    std::vector<low_ptr<root_cell>> cells;
    /// Only those that can be unloaded.
    std::vector<low_ptr<class_owner>> owners;
    std::vector<low_ptr<const method>> not_overridden;
    std::vector<call_site_target> targets;
    /// The code knows of the failures that profiles had noted by then.
    std::chrono::steady_clock::time_point profiles_read;
};

/// What one piece of machine code has built into it. The compiler fills it, and `optimized_code::install` empties it.
/// The calling thread is running, though it may be safe when it makes or destroys one. Nothing here collects.
class embedded_state {
public:
    /// For a compilation that embeds nothing.
    embedded_state() = default;
    /// Keeps the class of `root`, which must not be unloaded during this call.
    embedded_state(optimized_code& registry, const method& root);
    embedded_state(const embedded_state&) = delete;
    embedded_state& operator=(const embedded_state&) = delete;
    ~embedded_state() {
        if (registry_ != nullptr) withdraw();
    }

    /// An empty one, for a trial compilation of `root` beside this one.
    embedded_state fresh_for(const method& root) const { return {*registry_, root}; }

    /// A cell in the low window that follows the object: the same cell for the same object. Throws std::bad_alloc.
    root_cell& hold(object* constant);

    /// The code names this class or one of its methods. The class stays while the compilation lasts; if it is unloaded
    /// later, the code goes with it.
    void keep(const java_class& named);

    /// If no loaded class overrides the method, returns true, and the code is invalidated before one can be used.
    bool assume_not_overridden(const method& called);

    /// The code is invalidated when the call site in `site` gets another target than the one in `target`.
    void assume_target(thread& self, root_cell& site, root_cell& target);

private:
    friend class optimized_code;

    void withdraw();

    optimized_code* registry_ = nullptr;
    dependencies needs_;
    std::forward_list<class_owner::pin> pins_;
};

}  // namespace vmkit::compiler
