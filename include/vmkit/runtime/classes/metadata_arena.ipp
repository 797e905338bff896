#pragma once

#include <algorithm>

#include <vmkit/runtime/classes/metadata_arena.hpp>
#include <vmkit/runtime/classes/metaspace.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit {

VMKIT_DECL metadata_arena::~metadata_arena() {
    space_.count_again(exempted_);
    for (const address_range chunk : chunks_) space_.release(chunk);
}

VMKIT_DECL void metadata_arena::exempt(std::size_t size) {
    const std::lock_guard lock{mutex_};
    size = std::min(size, taken_ - exempted_);  // Bytes within the allowance are exempt already.
    exempted_ += size;
    space_.exempt(size);
}

VMKIT_DECL void* metadata_arena::do_allocate(std::size_t size, std::size_t alignment) {
    const std::lock_guard lock{mutex_};
    if (const address start = align_up(padding_.begin, alignment); start + size <= padding_.end && start != 0) {
        padding_.begin = start + size;
        return pointer_at<void>(start);
    }
    address start = align_up(unused_.begin, alignment);
    if (start + size <= unused_.end && start != 0) [[likely]] {
        if (start - unused_.begin > padding_.size()) padding_ = {unused_.begin, start};
        unused_.begin = start + size;
        return pointer_at<void>(start);
    }

    const std::size_t usual_size = taken_ == 0 ? first_chunk_size : std::min(taken_ / 4, largest_chunk_size);
    const address_range chunk = space_.allocate(std::max(usual_size, size + alignment));
    taken_ += chunk.size();
    if (taken_ <= allowance_) {
        exempted_ += chunk.size();
        space_.exempt(chunk.size());
    }
    if (!chunks_.empty() && chunks_.back().end == chunk.begin) {
        chunks_.back().end = chunk.end;
    } else {
        chunks_.push_back(chunk);
    }

    const bool continues_unused = unused_.end == chunk.begin;
    if (!continues_unused) start = align_up(chunk.begin, alignment);
    const address_range rest{start + size, chunk.end};
    if (continues_unused || rest.size() > unused_.size()) unused_ = rest;
    return pointer_at<void>(start);
}

}  // namespace vmkit
