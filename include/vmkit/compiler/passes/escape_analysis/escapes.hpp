#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>

namespace vmkit::compiler::passes {

/// A phi of boxes of one class, and the phi of their primitives.
struct merged_box {
    ir::node* boxes;
    ir::node* primitives;
    /// One of the `box` nodes.
    const ir::node* sample;
};

/// Makes every load from a box, or from a phi of boxes, use the primitive. The caller commits.
std::vector<merged_box> unbox(ir::graph& graph, bool& changed);

/// An object that the graph makes, and that may turn out to need no memory.
struct local_object {
    struct member {
        std::uint32_t offset;
        ir::storage stored;
        bool is_loaded = false;
        /// In the order of the blocks.
        std::vector<ir::node*> stores{};
    };

    /// An allocation, a `box` or a phi of boxes.
    ir::node* made;
    const java_class* type;
    /// Of an array.
    std::int32_t length = 0;
    /// Of a box: its one member's value.
    ir::node* primitive = nullptr;
    bool escapes = false;
    /// Those that the graph touches.
    std::vector<member> members{};
    /// What escapes if this does.
    std::vector<local_object*> held{};
};

/// Finds the objects that nothing outside the graph can see, and whose every use is known at compile time.
///
/// An object that is stored and then loaded again escapes. Removing its holder turns that load into a direct use, which
/// the next analysis sees.
class escape_analysis {
public:
    escape_analysis(const ir::graph& graph, const object_layout& layout, const std::vector<merged_box>& merged);

    std::span<local_object> objects() { return objects_; }

    /// Null unless the value is an object that does not escape.
    local_object* confined(ir::node& value);

    /// Which member a load or a store touches. Empty if that is not certain.
    std::optional<std::size_t> member_of(local_object& holder, const ir::node& access) const;

    /// The outcome of a guard, a branch or a test with a confined input. Empty if that is not certain.
    std::optional<bool> outcome_of(const ir::node& conditional);

private:
    void add_candidate(ir::node& made);
    void add_box(ir::node& made, const ir::node& sample, ir::node& primitive);
    void add(local_object added);
    bool is_harmless(ir::node& user, std::size_t input_index, local_object& used);
    void follow_stores(local_object& holder);
    void keep_identities(const ir::graph& graph, const std::vector<merged_box>& merged);
    void spread_escapes();

    object_layout layout_;
    std::size_t object_limit_;
    std::vector<local_object> objects_;
    /// By node id.
    std::vector<local_object*> object_at_;
};

}  // namespace vmkit::compiler::passes
