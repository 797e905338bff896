#pragma once

#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include <vmkit/embed/core/root.hpp>
#include <vmkit/runtime/objects/object.hpp>

namespace vmkit::embed {

/// The handles that bound functions have captured. They must not be roots, or a function that has captured its own
/// class, or an object that holds it, could never die. So the function's anchor, an array, holds their objects, and
/// their cells are weak for as long as they have no other owners.
///
/// A function is named by the weak global handle of its anchor. The thread is running, and nothing here collects.
class capture_table {
public:
    /// The anchor has an element for each of `captured`, which do not change from now on.
    void add(thread& self, const root_cell& anchor, std::span<const root* const> captured);
    /// Comes before the function's destructor.
    void remove(const root_cell& anchor);

    // While the world is stopped:

    bool is_empty() const { return copies_.empty(); }
    /// Has the anchors let go of the objects whose handles were revoked.
    void drop_revoked(thread& self) const;

private:
    /// The function's root and the table's copy of it, which keeps the cell from being used again too soon.
    static constexpr unsigned owners_per_capture = 2;

    std::mutex mutex_;
    std::unordered_map<const root_cell*, std::vector<root>> copies_;
};

}  // namespace vmkit::embed
