#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/classes/metadata_arena.hpp>
#include <vmkit/support/low_ptr.hpp>

namespace vmkit::classes {

/// The texts that the constant pools of one loader's classes share. More than half of a class file is text, and in a
/// large program most of that repeats. Its users take turns.
class text_table {
public:
    /// Whether the next class, which has this much text, should share it. Hashing does not pay for a loader's first
    /// classes, so a short program and a small loader go without.
    bool is_worth_using(std::size_t text_size) { return (offered_ += text_size) > least_to_share; }

    /// Copies a class that `read_class` has just made into the arena, except for the texts that are there already.
    classfile::class_file copy_sharing(metadata_arena& arena, const classfile::class_file& original);

private:
    static constexpr std::size_t least_to_share = 2 * mebibyte;

    /// A CONSTANT_Utf8 entry, from its tag on.
    using entry = low_ptr<const std::uint8_t>;

    entry intern(metadata_arena& arena, classfile::byte_span text_entry);
    entry& slot_for(classfile::byte_span text_entry);
    classfile::constant_pool copy_pool(metadata_arena& arena, const classfile::constant_pool& pool,
                                       const std::uint8_t* end);

    std::vector<entry> slots_;
    std::size_t size_ = 0;
    std::size_t offered_ = 0;
};

}  // namespace vmkit::classes
