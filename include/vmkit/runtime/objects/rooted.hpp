#pragma once

#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// A local variable that keeps an object alive and follows it when it moves.
///
/// Any function that takes a `thread&` may collect, unless its comment says otherwise. Such a function roots its own
/// arguments as it needs, but its caller's plain pointers are stale afterwards. So is an argument that was evaluated
/// before another one allocated: write `f(self, kept, new_string(self, text))` as two statements.
class rooted {
public:
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wdangling-pointer"  // g++ does not see that the destructor takes the address back.
#endif
    explicit rooted(thread& self, object* initial = nullptr) : cell{initial}, older{self.newest_root}, owner_{self} {
        self.newest_root = this;
    }
#pragma GCC diagnostic pop
    rooted(const rooted&) = delete;
    ~rooted() { owner_.newest_root = older; }

    rooted& operator=(const rooted& other) { return *this = other.get(); }
    rooted& operator=(object* other) {
        cell = other;
        return *this;
    }

    object* get() const { return cell; }
    object* operator->() const { return cell; }
    operator object*() const { return cell; }
    operator value() const { return cell; }

    mutable root_cell cell;
    rooted* const older;

private:
    thread& owner_;
};

}  // namespace vmkit
