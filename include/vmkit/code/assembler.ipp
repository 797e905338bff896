#pragma once

#include <algorithm>
#include <memory>

#include <vmkit/classfile/errors.hpp>
#include <vmkit/code/assembler.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::code {

namespace detail {

template <class T>
T* copy_to_arena(const std::vector<T>& items, std::pmr::memory_resource& arena) {
    if (items.empty()) return nullptr;
    auto* copy = static_cast<T*>(arena.allocate(items.size() * sizeof(T), 4));
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return copy;
}

}  // namespace detail

VMKIT_DECL reg assembler::new_local() {
    ++local_count_;
    return new_temporary();
}

VMKIT_DECL reg assembler::new_temporary() {
    if (register_count_ == register_limit) {
        throw classfile::error{classfile::error_kind::class_format,
                               formatted("A method uses more than {} locals and stack entries", register_limit)};
    }
    return own_register(register_count_++);
}

VMKIT_DECL destination assembler::new_label() {
    labels_.push_back(0);
    return {static_cast<std::int32_t>(labels_.size() - 1)};
}

VMKIT_DECL void assembler::bind(destination label) {
    labels_[label.offset] = size();
    last_result_.reset();
}

VMKIT_DECL std::uint32_t assembler::begin_instruction(bool pure) {
    const origin previous = origins_.empty() ? origin{} : origins_.back().from;
    if (!pure && origin_ != previous) origins_.push_back({size(), origin_});
    last_result_.reset();
    return size();
}

VMKIT_DECL void assembler::append_bytes(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    bytes_.insert(bytes_.end(), first, first + size);
}

VMKIT_DECL void assembler::emit_call(std::uint16_t opcode, std::uint16_t pool_index, std::span<const reg> arguments,
                                     reg result, bool returns_reference) {
    const std::size_t padded = std::max<std::size_t>(call_site::least_arguments, arguments.size() | 1);
    const call_site site{.head = {opcode},
                         .pool_index = pool_index,
                         .extra_pairs = static_cast<std::uint8_t>((padded - call_site::least_arguments) / 2),
                         .returns_reference = returns_reference};
    calls_.push_back(begin_instruction(false));
    append_bytes(&site, sizeof(site));
    append_bytes(arguments.data(), arguments.size_bytes());
    for (std::size_t i = arguments.size(); i < padded; ++i) append_bytes(&no_register, sizeof(reg));
    last_result_ = size();
    append_bytes(&result, sizeof(result));
    longest_call_ = std::max(longest_call_, padded);
}

VMKIT_DECL void assembler::emit_switch(reg key, std::span<const op::switch_case> cases, destination otherwise) {
    const std::uint32_t start = size();
    const auto count = static_cast<std::uint32_t>(cases.size());
    if (count != 0 && int64{cases.back().key} - cases.front().key + 1 == count) {
        emit(op::switch_on<true>{.key = key, .case_count = count, .otherwise = otherwise});
    } else {
        emit(op::switch_on<false>{.key = key, .case_count = count, .otherwise = otherwise});
    }
    label_uses_.push_back({start, start + offset_of(&op::switch_on<true>::otherwise)});
    for (const op::switch_case& each : cases) {
        label_uses_.push_back({start, size() + offset_of(&op::switch_case::to)});
        append_bytes(&each, sizeof(each));
    }
}

VMKIT_DECL void assembler::emit_new_multi_array(reg result, std::uint16_t pool_index, std::span<const reg> lengths) {
    const auto dimensions = static_cast<std::uint16_t>(lengths.size());
    emit_unresolved(op::new_multi_array{.result = result, .pool_index = pool_index, .dimensions = dimensions});
    append_bytes(lengths.data(), lengths.size_bytes());
    bytes_.resize(align_up(bytes_.size(), 4));
}

VMKIT_DECL bool assembler::redirect_result(reg from, reg to) {
    if (!last_result_ || at<reg>(*last_result_) != from) return false;
    at<reg>(*last_result_) = to;
    return true;
}

VMKIT_DECL void assembler::add_handler(handler entry, destination label) {
    entry.offset = static_cast<std::uint32_t>(label.offset);
    handlers_.push_back(entry);
}

VMKIT_DECL body& assembler::finish(std::pmr::memory_resource& arena) {
    const auto frame_slots = static_cast<int>(1 + register_count_ + longest_call_);
    for (const std::uint32_t call : calls_) at<call_site>(call).callee_frame = static_cast<reg>(-frame_slots - 2);
    for (const auto [instruction, operand] : label_uses_) {
        std::int32_t& offset = at<destination>(operand).offset;
        offset = static_cast<std::int32_t>(labels_[offset] - instruction);
    }
    for (handler& each : handlers_) each.offset = labels_[each.offset];

    return *new (arena.allocate(sizeof(body), alignof(body))) body{
        .start = detail::copy_to_arena(bytes_, arena),
        .size = size(),
        .origin_table = detail::copy_to_arena(origins_, arena),
        .origin_count = static_cast<std::uint32_t>(origins_.size()),
        .handler_table = detail::copy_to_arena(handlers_, arena),
        .handler_count = static_cast<std::uint32_t>(handlers_.size()),
        .argument_count = static_cast<std::uint16_t>(argument_count_),
        .local_count = static_cast<std::uint16_t>(local_count_),
        .register_count = static_cast<std::uint16_t>(register_count_),
        .frame_size = static_cast<std::uint32_t>(8 * frame_slots),
    };
}

}  // namespace vmkit::code
