#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/classfile/descriptor.hpp>

namespace vmkit::classfile {

/// Takes the descriptors of two different reference types, and gives that of a type to which both can be assigned.
using supertype_finder = std::function<std::string(std::string_view, std::string_view)>;

inline constexpr std::string_view object_descriptor = "Ljava/lang/Object;";

/// `p/C` gives `Lp/C;`, and an array's name is its descriptor.
std::string descriptor_of_class(std::string_view internal_name);

/// What the verifier knows at one instruction. Types are spelt as in `code_builder::frame_types`.
struct type_state {
    static constexpr std::string_view unusable = "top";
    static constexpr std::string_view null = "null";
    static constexpr std::string_view unconstructed_this = "uninitializedThis";

    /// One for each slot; the second slot of a long or double is `unusable`.
    std::vector<std::string> locals;
    /// One for each value, the top last.
    std::vector<std::string> stack;

    /// How the stack holds a value of this descriptor: booleans, bytes, chars and shorts are ints.
    static std::string_view widened(std::string_view descriptor);
    /// Every type that is not primitive is a reference.
    static basic_type kind_of(std::string_view type) {
        return type.size() == 1 ? basic_type_of(type) : basic_type::reference;
    }

    /// Makes this state hold on another path too. Throws std::logic_error if the two stacks do not match.
    void merge(const type_state& other, const supertype_finder& common_supertype);
    /// The same for the local variables alone, which always succeeds.
    void merge_locals(const type_state& other);
    /// The locals as a stack map lists them.
    std::vector<std::string> listed_locals() const;

    friend bool operator==(const type_state&, const type_state&) = default;
};

}  // namespace vmkit::classfile
