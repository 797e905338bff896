#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

namespace vmkit::heap {

/// A stack for tracing, which therefore never recurses. Unlike std::vector's, its `push` is always inlined.
template <class Item>
class work_list {
public:
    work_list() = default;
    work_list(work_list&& other) noexcept { *this = std::move(other); }
    work_list& operator=(work_list&& other) noexcept {
        items_ = std::move(other.items_);
        top_ = std::exchange(other.top_, nullptr);
        end_ = std::exchange(other.end_, nullptr);
        return *this;
    }

    bool empty() const { return top_ == items_.get(); }
    std::size_t size() const { return static_cast<std::size_t>(top_ - items_.get()); }

    [[gnu::always_inline]] void push(Item item) {
        if (top_ == end_) [[unlikely]] {
            grow();
        }
        *top_++ = item;
    }
    [[gnu::always_inline]] Item pop() { return *--top_; }

    /// Moves the oldest `count` items to a list of their own.
    work_list split_off(std::size_t count) {
        work_list oldest;
        for (std::size_t index = 0; index < count; ++index) oldest.push(items_[index]);
        if (count != 0) top_ = std::copy(items_.get() + count, top_, items_.get());
        return oldest;
    }

private:
    [[gnu::noinline]] void grow() {
        const std::size_t count = size();
        const std::size_t capacity = std::max(2 * count, std::size_t{512});
        auto larger = std::make_unique_for_overwrite<Item[]>(capacity);
        top_ = std::copy_n(items_.get(), count, larger.get());
        end_ = larger.get() + capacity;
        items_ = std::move(larger);
    }

    std::unique_ptr<Item[]> items_;
    Item* top_ = nullptr;
    Item* end_ = nullptr;
};

}  // namespace vmkit::heap
