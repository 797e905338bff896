#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/classfile/writing/type_state.hpp>

namespace vmkit::classfile {

/// A place in one method's code.
enum class label : std::uint32_t {};

/// A stretch of one method's code whose exceptions can be caught.
enum class try_block : std::uint32_t {};

/// A variable. Like one in Java, it has the type with which it was declared.
struct local {
    std::uint16_t slot = 0;
    std::string descriptor;
};

/// A field or method, by the internal name of its class.
struct member_name {
    std::string holder;
    std::string name;
    std::string descriptor;
    /// For static and special calls, whose opcode does not tell.
    bool holder_is_interface = false;
};

/// Writes a method's code in one pass. It follows the types on the stack and in the variables, and computes the stack
/// maps and the frame's size from them. Code that nothing reaches is left out.
///
/// A mistake, such as an int where a reference belongs, throws std::logic_error at the call that makes it. Whether one
/// class may stand for another is left to the verifier. Code past a limit of the format throws std::length_error.
class method_writer {
public:
    /// Made by `class_writer::method`.
    method_writer(class_builder& owner, const supertype_finder& common_supertype, std::uint16_t flags,
                  const member_name& written);

    // What is known here.

    bool is_reachable() const { return state_.has_value(); }
    /// The values on the stack; a long or double is one.
    std::size_t stack_depth() const { return state_ ? state_->stack.size() : 0; }
    /// The descriptor of the value `depth` below the top, or `type_state::null`, as it is in unreachable code.
    std::string_view stack_type(std::size_t depth = 0) const;

    // Variables.

    /// The receiver counts as the first.
    const local& parameter(std::size_t index) const { return parameters_.at(index); }
    local new_local(std::string_view descriptor);
    /// Lets a later `new_local` take the variable's slots.
    void release(const local& variable);
    method_writer& load(const local& variable);
    method_writer& store(const local& variable);
    method_writer& increment(const local& variable, std::int16_t step);

    // Values.

    method_writer& push_null();
    method_writer& push_int(std::int32_t value);
    method_writer& push_long(std::int64_t value);
    method_writer& push_float(float value);
    method_writer& push_double(double value);
    method_writer& push_string(std::string_view utf8);
    method_writer& push_class(std::string_view class_name);

    /// An instruction with no operand that names no variable: arithmetic, an array access, `dup`, `athrow` and so on.
    method_writer& op(opcode instruction);
    /// These two take a value of any size.
    method_writer& duplicate();
    method_writer& discard();

    // Objects. Classes go by their internal names, and arrays by their descriptors.

    /// A field access, or a call other than `invokedynamic`.
    method_writer& member(opcode instruction, const member_name& named);
    /// `bootstrap_index` comes from `class_builder::bootstrap_method`.
    method_writer& invoke_dynamic(std::uint16_t bootstrap_index, std::string_view name, std::string_view descriptor);
    method_writer& new_object(std::string_view class_name);
    method_writer& new_array(std::string_view element_descriptor);
    method_writer& check_cast(std::string_view class_name);
    method_writer& instance_of(std::string_view class_name);
    /// Takes the reference on top for one of a supertype, with no instruction, so that paths can meet as that type.
    method_writer& upcast(std::string_view class_name);

    // Control.

    label new_label();
    /// A label that only later code jumps to must be placed where the code before it runs on.
    method_writer& place(label target);
    /// `goto_`, or a conditional jump.
    method_writer& jump(opcode instruction, label target);
    method_writer& switch_on(const std::map<std::int32_t, label>& cases, label otherwise);
    /// Returns what is on top, if the method has a result.
    method_writer& return_result();

    try_block begin_try();
    method_writer& end_try(try_block block);
    /// Starts a handler, with only the exception on the stack. The code before must not run on into it. Handlers are
    /// tried in the order in which they are started.
    method_writer& catch_(try_block block, std::string_view class_name = "java/lang/Throwable");

    /// Called by `class_writer::build`. Throws std::logic_error if the code runs off its end.
    void finish();

private:
    struct label_record {
        /// What holds on every jump so far, until it is placed.
        std::optional<type_state> incoming;
        std::optional<std::size_t> bci;
        bool is_left_out = false;
    };
    struct try_record {
        std::string start, end;
        std::size_t start_bci = 0;
        bool is_open = true;
        /// The variables that are usable throughout, or nothing if the block has no code.
        std::optional<type_state> throughout;
    };

    [[noreturn]] void fail(std::string_view mistake) const;
    void push(std::string_view type);
    std::string pop(basic_type expected, opcode user);
    std::vector<std::string> pop_slots(unsigned count, opcode user);
    void pop_arguments(std::string_view descriptor, opcode user);
    method_writer& push_constant(std::uint16_t index, std::string_view type);
    void access_local(opcode family, const local& variable);
    void shuffle(opcode instruction);
    void access_element(opcode instruction);
    void note_constructed(const std::string& unconstructed, std::string_view class_name);
    void flow_to(label target);
    void declare_frame();
    void narrow_try_blocks();
    std::string mark();

    pool_builder& pool_;
    const supertype_finder& common_supertype_;
    member_name written_;
    code_builder& code_;
    /// Empty where the code is unreachable.
    std::optional<type_state> state_;
    std::vector<local> parameters_;
    std::vector<bool> taken_slots_;
    std::vector<label_record> labels_;
    std::vector<try_record> try_blocks_;
    std::map<std::size_t, type_state> frames_;
    std::size_t stack_slots_ = 0;
    std::size_t max_stack_slots_ = 0;
    std::size_t marks_ = 0;
};

}  // namespace vmkit::classfile
