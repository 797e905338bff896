#pragma once

#include <cstddef>

namespace vmkit {

/// The bytes of memory that this process may fill: the machine's, or its container's if that is less.
std::size_t usable_memory(bool heeds_container);

/// The lesser of `ulimit -v` and `ulimit -d`, against which even reserved addresses count. SIZE_MAX if there is none.
std::size_t mappable_size();

/// How many processors this process may keep busy now, given its affinity and its container's quota. At least 1.
unsigned usable_processors(bool heeds_container);

/// Raises the soft limit on open files to the hard one. Returns false, and leaves errno, if the system refuses.
bool raise_open_file_limit();

}  // namespace vmkit
