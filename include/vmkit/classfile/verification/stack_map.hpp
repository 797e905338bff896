#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/classfile/verification/code_map.hpp>
#include <vmkit/classfile/verification/type_system.hpp>

namespace vmkit::classfile::verification {

struct declared_frame {
    std::span<const type> locals;
    std::span<const type> stack;
    bool this_is_uninitialized;
};

/// A decoded StackMapTable (JVMS 4.7.4). Frames share their locals where they can.
class stack_map {
public:
    stack_map(const class_file& file, type_system& types, code_map& map) : file_{file}, types_{types}, map_{map} {}

    /// Decodes a method's frames and enters them in the code map.
    void reset(const code_attribute& code, std::span<const type> arguments) {
        frames_.clear();
        stacks_.clear();
        locals_.assign(arguments.begin(), arguments.end());
        last_ = {.locals = {0, locals_.size()}, .stack = {}, .this_is_uninitialized = false};
        note_uninitialized_this(arguments);

        byte_cursor in{file_.stack_map_table(code).value_or(byte_span{})};
        if (in.at_end()) return;
        std::size_t next_bci = 0;
        for (unsigned left = in.u2(); left != 0; --left) {
            const std::size_t bci = next_bci + read_frame(in);
            if (last_.locals.size > code.max_locals || last_.stack.size > code.max_stack) fail("bad type array size");
            if (locals_.size() > max_types) reject("StackMapTable too large: more than {} types", max_types);
            if (!map_.is_instruction(bci)) reject("StackMapTable error: bad offset");
            frames_.push_back(last_);
            map_[bci].frame_number = static_cast<std::uint16_t>(frames_.size());
            next_bci = bci + 1;
        }
        if (!in.at_end()) fail("wrong attribute size");
    }

    bool has_frame(std::size_t bci) const { return map_.is_instruction(bci) && map_[bci].frame_number != 0; }

    declared_frame operator[](std::size_t bci) const {
        const stored_frame& frame = frames_[map_[bci].frame_number - 1u];
        return {frame.locals.of(locals_), frame.stack.of(stacks_), frame.this_is_uninitialized};
    }

private:
    static constexpr std::size_t max_types = std::size_t{1} << 24;

    /// The first tag of each kind of frame.
    enum frame_tag : unsigned {
        one_item = 64,
        reserved = 128,
        one_item_extended = 247,
        same_extended = 251,
        full = 255,
    };

    struct slice {
        std::size_t start = 0;
        std::size_t size = 0;

        std::span<const type> of(const std::vector<type>& all) const { return std::span{all}.subspan(start, size); }
    };

    struct stored_frame {
        slice locals;
        slice stack;
        bool this_is_uninitialized;
    };

    [[noreturn]] static void fail(const char* why) { throw_format_error("StackMapTable format error: {}", why); }

    /// Turns `last_` into the next frame, and returns its `offset_delta`.
    unsigned read_frame(byte_cursor& in) {
        const unsigned tag = in.u1();
        if (tag >= reserved && tag < one_item_extended) fail("reserved frame type");
        const unsigned delta = tag < reserved ? tag % one_item : in.u2();
        last_.stack = {};
        if (tag == full) {
            last_.this_is_uninitialized = false;
            last_.locals = read_types(in, in.u2(), locals_);
            last_.stack = read_types(in, in.u2(), stacks_);
        } else if (tag > same_extended) {
            append(in, tag - same_extended);
        } else if (tag > one_item_extended && tag < same_extended) {
            chop(same_extended - tag);
        } else if (tag >= one_item && tag != same_extended) {
            last_.stack = read_types(in, 1, stacks_);
        }
        return delta;
    }

    void append(byte_cursor& in, unsigned count) {
        slice& locals = last_.locals;
        if (const std::size_t end = locals_.size(); locals.start + locals.size != end) {
            locals_.resize(end + locals.size);
            std::copy_n(locals_.data() + locals.start, locals.size, locals_.data() + end);
            locals.start = end;
        }
        locals.size += read_types(in, count, locals_).size;
    }

    void chop(unsigned count) {
        slice& locals = last_.locals;
        for (; count != 0; --count) {
            if (locals.size == 0) fail("bad chop");
            locals.size -= locals.of(locals_).back() == kind::second_half ? 2 : 1;
        }
        if (!last_.this_is_uninitialized) return;
        last_.this_is_uninitialized = false;
        note_uninitialized_this(locals.of(locals_));
    }

    slice read_types(byte_cursor& in, unsigned count, std::vector<type>& into) {
        const std::size_t start = into.size();
        for (; count != 0; --count) {
            into.push_back(read_type(in));
            if (into.back().is_wide()) into.emplace_back(kind::second_half);
        }
        const slice read{start, into.size() - start};
        note_uninitialized_this(read.of(into));
        return read;
    }

    void note_uninitialized_this(std::span<const type> among) {
        if (std::find(among.begin(), among.end(), type{kind::uninitialized_this}) == among.end()) return;
        last_.this_is_uninitialized = true;
    }

    type read_type(byte_cursor& in) {
        constexpr kind by_tag[] = {kind::top,
                                   kind::int_,
                                   kind::float_,
                                   kind::double_,
                                   kind::long_,
                                   kind::null,
                                   kind::uninitialized_this,
                                   kind::named,
                                   kind::uninitialized};
        const std::uint8_t tag = in.u1();
        if (tag >= std::size(by_tag)) fail("bad verification type");
        if (by_tag[tag] == kind::named) {
            const std::uint16_t index = in.u2();
            if (file_.pool.tag(index) != constant_tag::class_) fail("bad class index");
            return types_.class_at(index);
        }
        if (by_tag[tag] == kind::uninitialized) {
            const std::uint16_t bci = in.u2();
            if (!map_.is_new(bci)) fail("bad offset for Uninitialized");
            return {kind::uninitialized, bci};
        }
        return by_tag[tag];
    }

    const class_file& file_;
    type_system& types_;
    code_map& map_;
    std::vector<stored_frame> frames_;
    std::vector<type> locals_;
    std::vector<type> stacks_;
    stored_frame last_{};
};

}  // namespace vmkit::classfile::verification
