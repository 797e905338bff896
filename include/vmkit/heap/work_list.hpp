#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace vmkit::heap {

/// A stack for tracing, which therefore never recurses. It lives in storage that it is given, and never allocates.
template <class Item>
class work_list {
public:
    explicit work_list(std::span<Item> storage)
        : bottom_{storage.data()}, top_{bottom_}, end_{bottom_ + storage.size()} {}
    work_list(const work_list&) = delete;
    work_list& operator=(const work_list&) = delete;

    bool empty() const { return top_ == bottom_; }
    bool is_full() const { return top_ == end_; }
    std::size_t size() const { return static_cast<std::size_t>(top_ - bottom_); }

    /// The caller has checked that it is not full.
    [[gnu::always_inline]] void push(Item item) { *top_++ = item; }
    [[gnu::always_inline]] Item pop() { return *--top_; }

    std::span<const Item> oldest(std::size_t count) const { return {bottom_, count}; }
    void drop_oldest(std::size_t count) { top_ = std::shift_left(bottom_, top_, static_cast<std::ptrdiff_t>(count)); }

    /// `other` has room for them.
    void give_oldest(std::size_t count, work_list& other) {
        other.top_ = std::copy_n(bottom_, count, other.top_);
        drop_oldest(count);
    }

private:
    Item* bottom_;
    Item* top_;
    Item* end_;
};

}  // namespace vmkit::heap
