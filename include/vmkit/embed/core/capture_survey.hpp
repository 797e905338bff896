#pragma once

#include <vector>

#include <vmkit/support/address.hpp>

namespace vmkit::embed {

/// Finds the roots among the members of a C++ object, by watching this OS thread move that object.
///
/// A constant member is copied, and says so. But moving a root is too common to be charged for this. It is known by
/// its trace: a word that is null in the source afterwards. Smart pointers leave the same, so only the `root_table` can
/// tell which of the words that are found are roots.
class capture_survey {
public:
    capture_survey(std::vector<address>& found, address source, address_range target);
    capture_survey(const capture_survey&) = delete;
    capture_survey& operator=(const capture_survey&) = delete;
    ~capture_survey();

    static void note_copy(address made) noexcept {
        if (current_ != nullptr) [[unlikely]] {
            current_->add(made);
        }
    }

    /// An object's bytes, whatever its type.
    static address word_at(address place);

private:
    void add(address place) noexcept;

    static inline thread_local capture_survey* current_ = nullptr;

    std::vector<address>& found_;
    const address source_;
    const address_range target_;
    std::vector<address> words_before_;
    capture_survey* const outer_;
};

}  // namespace vmkit::embed
