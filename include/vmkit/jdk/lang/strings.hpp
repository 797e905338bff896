#pragma once

#include <string>
#include <string_view>

#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// Takes modified or standard UTF-8.
object* new_string(thread& self, std::string_view text);
object* new_string(thread& self, std::u16string_view text);

object* intern(thread& self, object* string);
object* intern(thread& self, std::string_view modified_utf8);

// These never collect. The string is not null.

/// Modified UTF-8, the form of names in class files.
std::string text_of(thread& self, const object* string);
std::u16string utf16_of(thread& self, const object* string);

}  // namespace vmkit::jdk
