#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace vmkit::classfile {

/// Numbers texts from zero, equal texts alike, so that later comparisons cost nothing. It copies no characters.
class text_interner {
public:
    std::uint32_t intern(std::string_view text) {
        if (2 * texts_.size() >= slots_.size()) grow();
        std::uint32_t& slot = slot_for(text);
        if (slot == vacant) {
            slot = static_cast<std::uint32_t>(texts_.size());
            texts_.push_back(text);
        }
        return slot;
    }

    std::string_view operator[](std::uint32_t number) const { return texts_[number]; }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    std::uint32_t& slot_for(std::string_view text) {
        for (std::size_t probe = std::hash<std::string_view>{}(text);; ++probe) {
            std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
            if (slot == vacant || texts_[slot] == text) return slot;
        }
    }

    void grow() {
        slots_.assign(slots_.empty() ? 128 : 4 * slots_.size(), vacant);
        texts_.reserve(slots_.size() / 2);
        for (std::uint32_t number = 0; number < texts_.size(); ++number) slot_for(texts_[number]) = number;
    }

    std::vector<std::string_view> texts_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace vmkit::classfile
