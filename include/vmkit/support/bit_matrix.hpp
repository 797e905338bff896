#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace vmkit {

/// Many sets of the same small numbers, in one allocation: the facts of a data-flow analysis.
class bit_matrix {
public:
    using row_words = std::span<std::uint64_t>;

    bit_matrix(std::size_t rows, std::size_t columns, bool initial)
        : width_{(columns + 63) / 64}, words_(rows * width_, initial ? ~std::uint64_t{0} : 0) {}

    row_words row(std::size_t index) { return {words_.data() + index * width_, width_}; }

    bool test(std::size_t index, std::size_t column) const {
        return (words_[index * width_ + column / 64] >> column % 64 & 1) != 0;
    }

    static void assign(row_words words, std::size_t column, bool bit) {
        const std::uint64_t mask = std::uint64_t{1} << column % 64;
        words[column / 64] = bit ? words[column / 64] | mask : words[column / 64] & ~mask;
    }

    /// These two return whether `words` changed.
    static bool unite(row_words words, row_words other) {
        return update(words, [other](std::uint64_t word, std::size_t i) { return word | other[i]; });
    }
    static bool intersect(row_words words, row_words other) {
        return update(words, [other](std::uint64_t word, std::size_t i) { return word & other[i]; });
    }

private:
    template <class Combine>
    static bool update(row_words words, Combine combine) {
        bool changed = false;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const std::uint64_t combined = combine(words[i], i);
            changed |= combined != words[i];
            words[i] = combined;
        }
        return changed;
    }

    std::size_t width_;
    std::vector<std::uint64_t> words_;
};

}  // namespace vmkit
