#pragma once

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include <vmkit/compiler/broker/code_memory.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/fatal.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/mapping.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::compiler {

namespace code_pages {

/// Null if the system refuses.
inline void* map_writable(std::size_t size, int file = -1) {
    const int flags = MAP_SHARED | MAP_NORESERVE | (file < 0 ? MAP_ANONYMOUS : 0);
    void* const pages = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, file, 0);
    return pages == MAP_FAILED ? nullptr : pages;
}

/// A second mapping of the same pages, in place of whatever is at `where` if that is not null. Null if the system
/// refuses.
inline void* map_again(void* pages, std::size_t size, int protection, void* where = nullptr) {
    void* const view = ::mremap(pages, 0, size, MREMAP_MAYMOVE | (where != nullptr ? MREMAP_FIXED : 0), where);
    return view != MAP_FAILED && ::mprotect(view, size, protection) == 0 ? view : nullptr;
}

}  // namespace code_pages

VMKIT_DECL code_memory::code_memory(std::size_t size) {
    static const int fork_error = ::pthread_atfork(copy_for_child, drop_copies, adopt_copies);
    void* const code = map_low(size, PROT_READ, MAP_SHARED | MAP_NORESERVE);
    executable_ = {address_of(code), address_of(code) + size};
    if (code != nullptr) writable_ = code_pages::map_again(code, size, PROT_READ | PROT_WRITE);
    if (code != nullptr && writable_ == nullptr) move_into_file();
    if (writable_ == nullptr || ::mprotect(code, size, PROT_READ | PROT_EXEC) != 0 || fork_error != 0) {
        throw startup_error{formatted("Could not map {} KiB for the code cache: {}", size / kibibyte,
                                      std::strerror(fork_error != 0 ? fork_error : errno))};
    }
    const std::scoped_lock alone{mutex_};
    older_ = std::exchange(newest_, this);
}

VMKIT_DECL void code_memory::move_into_file() {
    file_ = ::memfd_create("vmkit-code", MFD_CLOEXEC);
    const std::size_t size = executable_.size();
    if (file_ >= 0 && ::ftruncate(file_, static_cast<off_t>(size)) == 0 && map_from_file(executable_))
        writable_ = code_pages::map_writable(size, file_);
}

VMKIT_DECL bool code_memory::map_from_file(address_range pages) const {
    return ::mmap(pointer_at<void>(pages.begin), pages.size(), PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED, file_,
                  static_cast<off_t>(pages.begin - executable_.begin)) != MAP_FAILED;
}

VMKIT_DECL code_memory::~code_memory() {
    const std::scoped_lock alone{mutex_};
    code_memory** link = &newest_;
    while (*link != this) link = &(*link)->older_;
    *link = older_;
    if (file_ >= 0) ::close(file_);
    ::munmap(writable_, executable_.size());
    ::munmap(pointer_at<void>(executable_.begin), executable_.size());
}

VMKIT_DECL void code_memory::write(address to, std::span<const std::uint8_t> bytes) {
    const std::scoped_lock alone{mutex_};
    const std::size_t offset = to - executable_.begin;
    std::ranges::copy(bytes, static_cast<std::uint8_t*>(writable_) + offset);
    extent_ = std::max(extent_, offset + bytes.size());
    // An emulator does not notice a write through the other mapping, and would run its translation of the old code.
    if (file_ >= 0 && !bytes.empty() &&
        !map_from_file({align_down(to, page_size), align_up(to + bytes.size(), page_size)}))
        fatal(formatted("could not map new code: {}", std::strerror(errno)));

    // A page counts as resident once for each mapping that has touched it. The contents stay, so a failure is harmless.
    recently_written_ += std::max(bytes.size(), page_size / 8);
    if (recently_written_ > 128 * kibibyte) {
        ::madvise(writable_, align_up(extent_, page_size), MADV_DONTNEED);
        recently_written_ = 0;
    }
}

// The parent makes the copy, since it may write again as soon as the child exists.
VMKIT_DECL void code_memory::copy_for_child() {
    mutex_.lock();
    for (code_memory* each = newest_; each != nullptr; each = each->older_) {
        each->copy_ = code_pages::map_writable(each->executable_.size());
        if (each->copy_ != nullptr) std::memcpy(each->copy_, pointer_at<void>(each->executable_.begin), each->extent_);
    }
}

VMKIT_DECL void code_memory::drop_copies() {
    for (code_memory* each = newest_; each != nullptr; each = each->older_) {
        if (each->copy_ != nullptr) ::munmap(std::exchange(each->copy_, nullptr), each->executable_.size());
    }
    mutex_.unlock();
}

VMKIT_DECL void code_memory::adopt_copies() {
    for (code_memory* each = newest_; each != nullptr; each = each->older_) {
        const std::size_t size = each->executable_.size();
        void* const code = pointer_at<void>(each->executable_.begin);
        // Without a copy the child may still call exec, but can neither run nor harm the parent's code.
        if (each->file_ >= 0) ::close(std::exchange(each->file_, -1));
        ::munmap(code, size);
        ::munmap(std::exchange(each->writable_, std::exchange(each->copy_, nullptr)), size);
        if (each->writable_ != nullptr) code_pages::map_again(each->writable_, size, PROT_READ | PROT_EXEC, code);
    }
    mutex_.unlock();
}

}  // namespace vmkit::compiler
