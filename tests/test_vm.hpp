#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/runtime/options.hpp>

/// A `vmkit::vm<...>` that is compiled once for all the test programs that boot one.
class test_vm {
public:
    explicit test_vm(vmkit::options settings);
    ~test_vm();

    int run_main(std::string_view class_name, const std::vector<std::string>& arguments = {});

private:
    struct composed;
    std::unique_ptr<composed> vm_;
};
