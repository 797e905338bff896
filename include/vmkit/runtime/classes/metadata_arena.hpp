#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include <vmkit/support/address.hpp>

namespace vmkit {

class metaspace;

/// Zeroed metaspace that is freed all at once. Chunks start tiny and grow, since most owners hold one small class.
/// Any thread may use it. It never collects, and throws `metaspace_exhausted`.
class metadata_arena final : public std::pmr::memory_resource {
public:
    explicit metadata_arena(metaspace& space) : space_{space} {}
    ~metadata_arena() override;

    /// The destructor is the caller's to run, if it matters.
    template <class T, class... Arguments>
    T& make(Arguments&&... arguments) {
        return *::new (allocate(sizeof(T), alignof(T))) T{std::forward<Arguments>(arguments)...};
    }

    template <class T>
    std::span<T> make_array(std::size_t count) {
        if (count == 0) return {};
        T* const first = static_cast<T*>(allocate(count * sizeof(T), alignof(T)));
        std::uninitialized_default_construct_n(first, count);
        return {first, count};
    }

    template <class T>
    std::span<T> copy_array(std::span<const T> originals) {
        const std::span<T> copies = make_array<T>(originals.size());
        std::copy(originals.begin(), originals.end(), copies.begin());
        return copies;
    }

    /// A zero follows the copy.
    std::string_view copy(std::string_view text) {
        char* const kept = static_cast<char*>(allocate(text.size() + 1, 1));
        text.copy(kept, text.size());
        return {kept, text.size()};
    }

    /// Takes bytes that were allocated here off the metaspace's count.
    void exempt(std::size_t size);
    /// The same for all that is allocated until the arena has grown to `size`.
    void exempt_up_to(std::size_t size) { allowance_ = size; }

    const metaspace& space() const { return space_; }

private:
    static constexpr std::size_t first_chunk_size = kibibyte;
    static constexpr std::size_t largest_chunk_size = 64 * kibibyte;

    void* do_allocate(std::size_t size, std::size_t alignment) override;
    void do_deallocate(void*, std::size_t, std::size_t) override {}
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    metaspace& space_;
    std::mutex mutex_;
    std::vector<address_range> chunks_;
    address_range unused_;
    /// What aligning a class has skipped, for small blocks to fill.
    address_range padding_;
    std::size_t taken_ = 0;
    std::size_t exempted_ = 0;
    std::size_t allowance_ = 0;
};

}  // namespace vmkit
