#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace vmkit::heap {

/// A stack for tracing, which therefore never recurses. Unlike std::vector's, its `push` is always inlined.
template <class Item>
class work_list {
public:
    bool empty() const { return top_ == items_.get(); }
    std::size_t size() const { return static_cast<std::size_t>(top_ - items_.get()); }

    [[gnu::always_inline]] void push(Item item) {
        if (top_ == end_) [[unlikely]] {
            grow();
        }
        *top_++ = item;
    }
    [[gnu::always_inline]] Item pop() { return *--top_; }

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
