#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>

#include <vmkit/support/address.hpp>

namespace vmkit::compiler {

/// Pages in the low window that are mapped twice, so that no mapping is both writable and executable.
///
/// Two mappings can have the same pages only if they are shared, and `fork` would share those with the child. So the
/// child gets a copy, as it does of all other memory.
class code_memory {
public:
    /// Throws startup_error.
    explicit code_memory(std::size_t size);
    code_memory(const code_memory&) = delete;
    code_memory& operator=(const code_memory&) = delete;
    ~code_memory();

    address_range executable() const { return executable_; }
    /// `to` lies in `executable`.
    void write(address to, std::span<const std::uint8_t> bytes);

private:
    /// For qemu-user, whose mremap cannot make a second mapping. A file is not the rule, since it takes a descriptor
    /// and is subject to `ulimit -f`.
    void move_into_file();
    bool map_from_file(address_range pages) const;

    static void copy_for_child();
    static void drop_copies();
    static void adopt_copies();

    /// Guards the list of all, and is held while any is written and during a fork.
    static inline std::mutex mutex_;
    static inline code_memory* newest_ = nullptr;
    code_memory* older_ = nullptr;

    address_range executable_;
    void* writable_ = nullptr;
    /// Holds the pages after `move_into_file`.
    int file_ = -1;
    /// During a fork, unless the system refused it.
    void* copy_ = nullptr;
    /// From the start to the end of all that was ever written.
    std::size_t extent_ = 0;
    std::size_t recently_written_ = 0;
};

}  // namespace vmkit::compiler
