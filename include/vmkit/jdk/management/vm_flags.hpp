#pragma once

#include <jni.h>

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::jdk::management {

/// One of HotSpot's flags that libraries and scripts ask about, with what it would be for this VM.
struct vm_flag {
    std::string_view name;
    std::variant<bool, jlong, double> setting;
    /// The start of another option that sets it.
    std::string_view short_form{};
};

std::vector<vm_flag> vm_flags_of(thread& self);

/// The option that would give the flag its setting, such as "-XX:+CompactStrings".
std::string as_option(const vm_flag& flag);

/// What -XX:+PrintFlagsFinal prints, in the columns that scripts expect.
std::string flag_listing(thread& self);

/// What -XX:+PrintCommandLineFlags prints: those of these flags that were given, and the heap's limit.
std::string chosen_flags(thread& self);

}  // namespace vmkit::jdk::management
