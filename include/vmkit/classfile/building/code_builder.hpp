#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <vmkit/classfile/building/pool_builder.hpp>
#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/descriptor.hpp>

namespace vmkit::classfile {

/// Assembles a Code attribute. Labels are names, and may be used before `label` places them.
class code_builder {
public:
    /// Each is a field descriptor, "top", "null", "uninitializedThis", or '@' and the label of a `new`.
    using frame_types = std::vector<std::string>;

    code_builder(pool_builder& pool, std::uint16_t max_stack, std::uint16_t max_locals)
        : pool_{pool}, max_stack_{max_stack}, max_locals_{max_locals} {}

    std::size_t bci() const { return code_.bytes.size(); }

    void frame_size(std::uint16_t max_stack, std::uint16_t max_locals) {
        max_stack_ = max_stack;
        max_locals_ = max_locals;
    }

    code_builder& op(opcode instruction, std::initializer_list<std::uint8_t> operands = {}) {
        code_.u1(static_cast<std::uint8_t>(instruction));
        for (const std::uint8_t operand : operands) code_.u1(operand);
        return *this;
    }
    code_builder& ops(std::initializer_list<opcode> instructions) {
        for (const opcode instruction : instructions) op(instruction);
        return *this;
    }
    /// An instruction with a two-byte operand.
    code_builder& op_u2(opcode instruction, std::uint16_t operand) {
        op(instruction).code_.u2(operand);
        return *this;
    }
    code_builder& type(opcode instruction, std::string_view name) { return op_u2(instruction, pool_.class_(name)); }

    /// A field access, or a call other than `invokedynamic`.
    code_builder& member(opcode instruction, std::string_view holder, std::string_view name,
                         std::string_view descriptor) {
        const bool is_interface = instruction == opcode::invokeinterface;
        const constant_tag method_tag = is_interface ? constant_tag::interface_method_ref : constant_tag::method_ref;
        const constant_tag tag = instruction <= opcode::putfield ? constant_tag::field_ref : method_tag;
        op_u2(instruction, pool_.member_ref(tag, holder, name, descriptor));
        if (is_interface) code_.u1(parameter_slots(descriptor) + 1).u1(0);
        return *this;
    }
    code_builder& invoke_dynamic(std::uint16_t call_site_index) {
        op_u2(opcode::invokedynamic, call_site_index).code_.u2(0);
        return *this;
    }

    code_builder& label(const std::string& name) {
        if (!labels_.emplace(name, bci()).second) throw std::invalid_argument{"label placed twice: " + name};
        return *this;
    }
    code_builder& jump(opcode instruction, const std::string& target) {
        const std::size_t from = bci();
        return op(instruction).offset_to(target, from, instruction >= opcode::goto_w ? 4 : 2);
    }
    code_builder& table_switch(std::int32_t low, const std::vector<std::string>& targets,
                               const std::string& otherwise) {
        const std::size_t from = start_switch(opcode::tableswitch, otherwise);
        code_.u4(low).u4(low + targets.size() - 1);
        for (const std::string& target : targets) offset_to(target, from, 4);
        return *this;
    }
    code_builder& lookup_switch(const std::vector<std::pair<std::int32_t, std::string>>& cases,
                                const std::string& otherwise) {
        const std::size_t from = start_switch(opcode::lookupswitch, otherwise);
        code_.u4(cases.size());
        for (const auto& [key, target] : cases) {
            code_.u4(key);
            offset_to(target, from, 4);
        }
        return *this;
    }

    /// With no `caught` class it catches everything.
    code_builder& handler(const std::string& start, const std::string& end, const std::string& target,
                          std::string_view caught = {}) {
        handlers_.push_back({start, end, target, caught.empty() ? std::uint16_t{0} : pool_.class_(caught)});
        return *this;
    }
    /// Declares the stack map frame of the next instruction, in place of any that it had.
    code_builder& frame(frame_types locals, frame_types stack = {}) {
        if (!frames_.empty() && frames_.back().bci == bci()) frames_.pop_back();
        frames_.push_back({bci(), std::move(locals), std::move(stack)});
        return *this;
    }
    code_builder& attribute(std::string_view name, const byte_writer& body) {
        pool_.add_attribute(attributes_, name, body);
        return *this;
    }

    byte_writer build() const {
        byte_writer body;
        body.u2(max_stack_).u2(max_locals_).u4(bci()).append(linked_code()).count(handlers_.size());
        for (const pending_handler& each : handlers_) {
            body.u2(position(each.start)).u2(position(each.end)).u2(position(each.target)).u2(each.catch_type_index);
        }
        counted_list attributes = attributes_;
        if (!frames_.empty()) pool_.add_attribute(attributes, "StackMapTable", stack_map_table());
        return body.append(attributes.build());
    }

private:
    struct pending_offset {
        std::string target;
        std::size_t from, at, width;
    };
    struct pending_handler {
        std::string start, end, target;
        std::uint16_t catch_type_index;
    };
    struct pending_frame {
        std::size_t bci;
        frame_types locals, stack;
    };

    std::size_t position(const std::string& name) const {
        if (!labels_.contains(name)) throw std::invalid_argument{"label never placed: " + name};
        return labels_.at(name);
    }

    code_builder& offset_to(const std::string& target, std::size_t from, std::size_t width) {
        offsets_.push_back({target, from, bci(), width});
        code_.bytes.resize(bci() + width);
        return *this;
    }

    std::size_t start_switch(opcode instruction, const std::string& otherwise) {
        const std::size_t from = bci();
        op(instruction).code_.bytes.resize(switch_operands::start(from));
        offset_to(otherwise, from, 4);
        return from;
    }

    byte_writer linked_code() const {
        byte_writer code = code_;
        for (const auto& [target, from, at, width] : offsets_) {
            const auto offset = static_cast<std::int32_t>(position(target) - from);
            if (width == 2 && !std::in_range<std::int16_t>(offset))
                throw std::length_error{"too far to jump: " + target};
            for (std::size_t i = 0; i < width; ++i)
                code.bytes[at + i] = static_cast<std::uint8_t>(offset >> 8 * (width - 1 - i));
        }
        return code;
    }

    byte_writer stack_map_table() const {
        constexpr std::uint8_t full_frame = 255;
        counted_list frames;
        std::size_t next_bci = 0;
        for (const pending_frame& each : frames_) {
            frames.add().u1(full_frame).u2(each.bci - next_bci).append(encode(each.locals)).append(encode(each.stack));
            next_bci = each.bci + 1;
        }
        return frames.build();
    }

    byte_writer encode(const frame_types& types) const {
        constexpr std::uint8_t object_tag = 7;
        constexpr std::uint8_t uninitialized_tag = 8;
        const std::map<std::string_view, std::uint8_t> simple_tags{
            {"top", 0}, {"I", 1}, {"F", 2}, {"D", 3}, {"J", 4}, {"null", 5}, {"uninitializedThis", 6}};
        counted_list list;
        for (const std::string& name : types) {
            if (simple_tags.contains(name)) {
                list.add().u1(simple_tags.at(name));
            } else if (name.starts_with('@')) {
                list.add().u1(uninitialized_tag).u2(position(name.substr(1)));
            } else {
                list.add().u1(object_tag).u2(pool_.class_(class_name_of(name)));
            }
        }
        return list.build();
    }

    pool_builder& pool_;
    std::uint16_t max_stack_;
    std::uint16_t max_locals_;
    byte_writer code_;
    std::map<std::string, std::size_t> labels_;
    std::vector<pending_offset> offsets_;
    std::vector<pending_handler> handlers_;
    std::vector<pending_frame> frames_;
    counted_list attributes_;
};

}  // namespace vmkit::classfile
