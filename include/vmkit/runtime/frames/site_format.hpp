#pragma once

#include <cstdint>
#include <cstring>

#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/frames/site_kinds.hpp>

/// How optimised code describes its frame at each site. `compiler::site_writer` writes it.
///
/// A number takes seven bits of each byte, low bits first, and a signed one has its sign in the lowest bit. A pointer
/// is four bytes. A link is the number of bytes back to a record, or 0 for none; equal records are written once.
///
///     site       head, link to scope, link to values, [link to objects], and unless it only leaves: slots, and unless
///     it
///                is a call: a mask of the registers with references, then its operands
///     head       one byte: `action`, `has_objects`, and a `deopt_reason` or the `call_detail`s
///     slots      the lowest that has a reference, then a bitmap from there, seven bits to a byte
///     operands   of an allocation: class, result register, count of lengths, sources. Of a lock or unlock: a source
///     scope      link to the caller's, [method, unless it is the outermost], half the offset of the pc
///     values     link to the caller's, count, then a register and a source for each one that is not zero
///     objects    an empty link, count, then for each: `object_form`, [class], [length], lock count, count of members,
///     and for each of
///                those: offset, basic_type, source
namespace vmkit::sites {

using record = const std::uint8_t*;

enum class action : std::uint8_t { leave, call, poll, lock, unlock, allocate };
/// An `existing` object is its one member, has no class, and only lacks some nested locks.
enum class object_form : std::uint8_t { instance, array, box, existing };

/// An object's form, and an allocation's count of dimensions, share a number with the `allocation_site`, which is
/// multiplied by one of these. So a site of 0 takes no room.
constexpr std::size_t object_forms = 4;
constexpr std::size_t dimension_counts = 256;

constexpr unsigned action_mask = 7;
constexpr unsigned has_objects = 8;
constexpr unsigned detail_shift = 4;

namespace call_detail {
constexpr unsigned returns_reference = 1;
/// The code looks for a pending exception when the call returns.
constexpr unsigned takes_exception = 2;
}  // namespace call_detail

/// A source is one of these numbers. Those below `first_float` are indices of saved registers.
namespace source {
/// The low half of an xmm register.
constexpr unsigned first_float = 32;
/// The bits follow, as a signed number.
constexpr unsigned constant = 48;
/// A pointer to a root_cell follows.
constexpr unsigned cell = 49;
/// An index among the site's objects follows.
constexpr unsigned removed_object = 50;
/// The rest is a signed slot.
constexpr unsigned first_slot = 51;
}  // namespace source

constexpr std::uint64_t fold_sign(std::int64_t number) {
    return static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
}
constexpr std::int64_t unfold_sign(std::uint64_t folded) {
    return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
}

class reader {
public:
    explicit reader(record start) : next_{start} {}

    std::uint8_t byte() { return *next_++; }

    std::uint64_t number() {
        std::uint64_t result = 0;
        for (unsigned shift = 0;; shift += 7) {
            const std::uint8_t part = byte();
            result |= std::uint64_t{part & 0x7Fu} << shift;
            if (part < 0x80) return result;
        }
    }
    std::int64_t signed_number() { return unfold_sign(number()); }

    template <class T>
    T& pointee() {
        std::uint32_t bits = 0;
        std::memcpy(&bits, next_, sizeof(bits));
        next_ += sizeof(bits);
        return at_low_address<T>(bits);
    }

    record link() {
        const record from = next_;
        const std::uint64_t distance = number();
        return distance == 0 ? nullptr : from - distance;
    }

    void for_each_slot(auto visit) {
        for (int first = static_cast<int>(signed_number());; first += 7) {
            const std::uint8_t part = byte();
            for (unsigned bits = part & 0x7Fu; bits != 0; bits &= bits - 1) visit(first + std::countr_zero(bits));
            if (part < 0x80) return;
        }
    }

private:
    record next_;
};

/// One method of those that an optimised frame stands for.
struct scope {
    /// Null for the outermost.
    record caller;
    method* running;
    std::byte* pc;

    static scope read(record start, method& root) {
        reader in{start};
        const record outer = in.link();
        method& inner = outer == nullptr ? root : in.pointee<method>();
        return {outer, &inner, &*inner.start + 2 * in.number()};
    }
};

struct site {
    explicit site(record start) : rest{start} {
        const std::uint8_t head = rest.byte();
        what = static_cast<action>(head & action_mask);
        detail = head >> detail_shift;
        scope = rest.link();
        values = rest.link();
        if ((head & has_objects) != 0) objects = rest.link();
    }

    deopt_reason reason() const { return static_cast<deopt_reason>(detail); }
    bool returns_reference() const { return (detail & call_detail::returns_reference) != 0; }
    bool takes_exception() const { return what == action::call && (detail & call_detail::takes_exception) != 0; }

    /// Stands at the slots.
    reader rest;
    action what;
    std::uint8_t detail;
    /// Of the innermost method.
    record scope;
    record values;
    record objects = nullptr;
};

inline site site_of(frame& optimized) {
    return site{&at_low_address<const std::uint8_t>(optimized.position().pc.bits() - 1)};
}

/// Reads sources, from a frame and the registers that were saved at its site.
class source_reader {
public:
    static constexpr std::int32_t no_object = -1;

    struct result {
        value found{};
        /// The index of a removed object.
        std::int32_t object = no_object;
    };

    /// No register is live at a call, so there `registers` may be null.
    source_reader(frame& optimized, const value* registers) : frame_{optimized}, registers_{registers} {}

    result read(reader& in) const {
        constexpr unsigned first_xmm = 16;
        const std::uint64_t code = in.number();
        if (code >= source::first_slot) return {frame_.slot(unfold_sign(code - source::first_slot))};
        if (code < source::first_float) return {registers_[code]};
        if (code < source::constant) return {registers_[code - source::first_float + first_xmm].as<std::int32_t>()};
        if (code == source::constant) return {in.signed_number()};
        if (code == source::cell) return {in.pointee<object*>()};
        return {.object = static_cast<std::int32_t>(in.number())};
    }

private:
    frame& frame_;
    const value* registers_;
};

}  // namespace vmkit::sites
