#pragma once

#include <cstdint>
#include <vector>

#include <vmkit/compiler/passes/escape_analysis/escapes.hpp>

namespace vmkit::compiler::passes {

/// Walks the blocks once, following the value of each member of each confined object, and rewrites their uses.
class scalar_replacement {
public:
    scalar_replacement(ir::graph& graph, escape_analysis& analysis);

    /// Returns whether any object was removed. The caller commits.
    bool run();

private:
    /// What an object holds at some point. Blocks share one until they change it.
    struct version {
        /// The only block that may change it.
        const ir::block* writer;
        std::vector<ir::node*> values;
        unsigned lock_count = 0;
    };

    /// A phi of a loop's header, whose latches are yet to be seen.
    struct open_phi {
        ir::node* phi;
        std::size_t object;
        std::size_t member;
    };

    static constexpr std::uint32_t absent = 0;

    std::uint32_t& version_index(const ir::block& block, std::size_t object);
    version& version_at(const ir::block& block, std::size_t object) { return versions_[version_index(block, object)]; }
    version& writable(const ir::block& block, std::size_t object);
    std::size_t index_of(const local_object& object) const { return index_of_[object.made->id]; }

    void enter(ir::block& block);
    void merge(ir::block& block, std::size_t object);
    void open_loop(ir::block& header, std::size_t object);
    ir::node& add_phi(ir::block& block, ir::storage stored, ir::node& first);
    void close_loops();

    void create(const ir::block& block, local_object& object);
    void rewrite(ir::node& user);
    void settle(ir::node& conditional);
    void load(ir::node& access, local_object& holder);
    std::span<ir::object_state> describe(const ir::block& block, const ir::frame_state* state,
                                         std::span<ir::object_state> known);

    ir::graph& graph_;
    escape_analysis& analysis_;
    std::vector<local_object*> objects_;
    /// By the id of the node that makes an object.
    std::vector<std::uint32_t> index_of_;
    std::vector<version> versions_{1};
    /// For each block, for each object: an index of `versions_`.
    std::vector<std::uint32_t> table_;
    std::vector<open_phi> open_phis_;
    /// For each object: its `removed_object`, and the last call of `describe` that reached it.
    std::vector<ir::node*> stand_ins_;
    std::vector<std::uint32_t> reached_;
    std::uint32_t description_count_ = 0;
    /// Made last, since `escape_analysis` must see through guards until then.
    std::vector<std::pair<ir::node*, ir::node*>> replacements_;
};

}  // namespace vmkit::compiler::passes
