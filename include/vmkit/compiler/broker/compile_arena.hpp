#pragma once

#include <algorithm>
#include <memory_resource>

#include <vmkit/compiler/compilation.hpp>
#include <vmkit/support/gauge.hpp>
#include <vmkit/support/mapping.hpp>

namespace vmkit::compiler {

/// The memory of one thread's compilations, one at a time. It has a mapping of its own, so that what a large
/// compilation took goes back to the system.
class compile_arena final : public std::pmr::memory_resource {
public:
    static constexpr std::size_t default_limit = 64 * mebibyte;

    /// A `limit` of 0 is the default. `total` counts the pages that this holds, and outlives it.
    compile_arena(std::size_t limit, gauge& total) : limit_{limit != 0 ? limit : default_limit}, total_{total} {}
    compile_arena(const compile_arena&) = delete;
    compile_arena& operator=(const compile_arena&) = delete;
    ~compile_arena() override { total_.subtract(held_); }

    std::size_t used() const { return used_; }

    /// Frees everything.
    void reset() {
        used_ = 0;
        if (held_ <= kept_size) return;
        release_pages({memory_.range().begin + kept_size, memory_.range().begin + held_});
        total_.subtract(std::exchange(held_, kept_size) - kept_size);
    }

private:
    /// Enough for most compilations, which then cause no page faults.
    static constexpr std::size_t kept_size = 512 * kibibyte;

    void* do_allocate(std::size_t size, std::size_t alignment) override {
        const std::size_t start = align_up(used_, alignment);
        if (start > limit_ || size > limit_ - start) throw abandoned{"it needs more than -XX:CompileArenaLimit", true};
        if (memory_.range().size() == 0) map();
        used_ = start + size;
        if (used_ > held_) {
            const std::size_t more = align_up(used_, page_size) - held_;
            held_ += more;
            total_.add(more);
        }
        return pointer_at<void>(memory_.range().begin + start);
    }

    /// Scratch tables are often freed in the reverse order of their making.
    void do_deallocate(void* block, std::size_t size, std::size_t) override {
        if (address_of(block) + size == memory_.range().begin + used_) used_ -= size;
    }

    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    void map() {
        memory_ = mapping{limit_};
        advise_huge_pages(memory_.range(), false);
    }

    const std::size_t limit_;
    gauge& total_;
    mapping memory_;
    std::size_t used_ = 0;
    std::size_t held_ = 0;
};

}  // namespace vmkit::compiler
