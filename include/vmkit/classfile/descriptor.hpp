#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Everything here takes well-formed descriptors; <vmkit/classfile/names.hpp> tells which those are.
namespace vmkit::classfile {

/// The values of the primitive types are the operands of `newarray`.
enum class basic_type : std::uint8_t {
    boolean = 4,
    char_,
    float_,
    double_,
    byte,
    short_,
    int_,
    long_,
    reference,
    void_,
};

constexpr bool is_primitive(basic_type type) { return type < basic_type::reference; }

/// The type of the descriptors that start with `letter`.
constexpr basic_type basic_type_of(char letter) {
    switch (letter) {
    case 'Z': return basic_type::boolean;
    case 'C': return basic_type::char_;
    case 'F': return basic_type::float_;
    case 'D': return basic_type::double_;
    case 'B': return basic_type::byte;
    case 'S': return basic_type::short_;
    case 'I': return basic_type::int_;
    case 'J': return basic_type::long_;
    case 'V': return basic_type::void_;
    default: return basic_type::reference;
    }
}
constexpr basic_type basic_type_of(std::string_view descriptor) { return basic_type_of(descriptor.front()); }

constexpr char letter_of(basic_type type) { return "ZCFDBSIJLV"[static_cast<int>(type) - 4]; }

/// The bytes that a primitive takes in an object. Zero for void, and for references, whose size the layout decides.
constexpr std::size_t size_of(basic_type type) {
    constexpr std::uint8_t sizes[] = {1, 2, 4, 8, 1, 2, 4, 8, 0, 0};
    return sizes[static_cast<int>(type) - 4];
}

constexpr std::string_view java_name_of(basic_type type) {
    constexpr const char* names[] = {"boolean", "char", "float", "double", "byte",
                                     "short",   "int",  "long",  "object", "void"};
    return names[static_cast<int>(type) - 4];
}

/// The local variables, or operand stack entries, that a value takes.
constexpr unsigned slots_of(basic_type type) {
    if (type == basic_type::void_) return 0;
    return type == basic_type::long_ || type == basic_type::double_ ? 2 : 1;
}

/// The length of the field descriptor with which `text` starts.
constexpr std::size_t descriptor_length(std::string_view text) {
    std::size_t last = 0;
    while (last < text.size() && text[last] == '[') ++last;
    if (last < text.size() && text[last] == 'L') last = text.find(';', last);
    return last < text.size() ? last + 1 : text.size();
}

/// The name under which a reference type is loaded: `Lp/C;` gives `p/C`, and an array's descriptor is its name.
constexpr std::string_view class_name_of(std::string_view descriptor) {
    return descriptor.starts_with('L') ? descriptor.substr(1, descriptor.size() - 2) : descriptor;
}

/// The descriptors of a method's parameters: `for (std::string_view type : parameters("(I[J)V"))`.
class parameters {
public:
    struct sentinel {};

    class iterator {
    public:
        constexpr explicit iterator(std::string_view rest) : rest_{rest}, length_{descriptor_length(rest)} {}

        constexpr std::string_view operator*() const { return {rest_.data(), length_}; }
        constexpr iterator& operator++() {
            rest_.remove_prefix(length_);
            length_ = descriptor_length(rest_);
            return *this;
        }
        constexpr bool operator==(sentinel) const { return rest_.empty() || rest_.front() == ')'; }
        /// The method descriptor from this parameter on.
        constexpr std::string_view rest() const { return rest_; }

    private:
        std::string_view rest_;
        std::size_t length_;
    };

    constexpr explicit parameters(std::string_view method_descriptor) : list_{method_descriptor.substr(1)} {}

    constexpr iterator begin() const { return iterator{list_}; }
    constexpr sentinel end() const { return {}; }

private:
    std::string_view list_;
};

constexpr std::string_view return_descriptor(std::string_view method_descriptor) {
    auto parameter = parameters{method_descriptor}.begin();  // A search for ')' could stop inside a class name.
    while (parameter != parameters::sentinel{}) ++parameter;
    return parameter.rest().substr(1);
}

constexpr basic_type return_type(std::string_view method_descriptor) {
    return basic_type_of(return_descriptor(method_descriptor));
}

constexpr unsigned parameter_count(std::string_view method_descriptor) {
    unsigned count = 0;
    for ([[maybe_unused]] const std::string_view parameter : parameters{method_descriptor}) ++count;
    return count;
}

/// The slots that the parameters take, without a receiver's.
constexpr unsigned parameter_slots(std::string_view method_descriptor) {
    unsigned slots = 0;
    for (const std::string_view parameter : parameters{method_descriptor}) slots += slots_of(basic_type_of(parameter));
    return slots;
}

/// As `Class.getName` has it: `java.lang.String`, `[Ljava.lang.String;`.
std::string external_class_name(std::string_view internal_name);

/// As source code has it: `[Ljava/lang/String;` gives `java.lang.String[]`.
std::string external_type_name(std::string_view descriptor);

/// `(I[J)V` gives `int, long[]`.
std::string external_parameter_list(std::string_view method_descriptor);

/// `void p.C.m(int)`, from the internal name of the class.
std::string external_method_name(std::string_view class_name, std::string_view name, std::string_view descriptor);

}  // namespace vmkit::classfile
