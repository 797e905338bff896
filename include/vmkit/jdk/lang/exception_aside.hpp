#pragma once

#include <exception>
#include <utility>

#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

/// Takes a pending exception off the thread, so that Java can run. It comes back unless another is thrown meanwhile.
class exception_aside {
public:
    explicit exception_aside(thread& self) : self_{self}, pending_{self, std::exchange(self.exception, nullptr)} {}
    exception_aside(const exception_aside&) = delete;
    exception_aside& operator=(const exception_aside&) = delete;
    ~exception_aside() {
        if (pending_.get() == nullptr || self_.exception != nullptr) return;
        if (std::uncaught_exceptions() == 0) self_.exception = pending_;
    }

private:
    thread& self_;
    rooted pending_;
};

}  // namespace vmkit::jdk
