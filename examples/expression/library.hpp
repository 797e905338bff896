#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <expression/errors.hpp>
#include <expression/options.hpp>
#include <vmkit/embed/dynamic.hpp>
#include <vmkit/support/formatted.hpp>

namespace expr {

namespace embed = vmkit::embed;
using embed::member_ref;
using embed::type_ref;
using vmkit::basic_type;
using vmkit::formatted;
using value = embed::dynamic_value;
using loader_ref = embed::ref<"java.lang.ClassLoader">;

/// The class files made from runtime/*.java. The build generates this function.
std::vector<std::span<const std::uint8_t>> runtime_class_files();

/// The Java side of the language: the classes in runtime/, in a loader of their own, and what the host allows.
/// The interpreter and compiled code call the same methods there, so the two cannot disagree about them.
class library {
public:
    library(embed::jvm& vm, const loader_ref& parent, const options& settings);

    embed::jvm& vm() const { return vm_; }
    const loader_ref& loader() const { return loader_; }
    const options& settings() const { return settings_; }
    const permissions& allowed() const { return settings_.allow; }

    /// Interned like a Java literal, so that comparing it with one is quick.
    value string(std::string_view utf8) const { return intern_({vm_.to_java(utf8)}); }
    type_ref primitive(basic_type kind) const { return type_ref::primitive(vm_, kind); }
    /// A class that the host's loader sees, or one of runtime/. Throws `embed::lookup_error`.
    type_ref type(std::string_view name) const { return vm_.find_class(name, loader_); }
    type_ref runtime_type(std::string_view simple_name) const {
        return type(formatted("vmkit.expression.{}", simple_name));
    }

    /// The method whose descriptor starts with `descriptor_start`. Throws std::logic_error unless there is just one.
    member_ref method(const type_ref& owner, std::string_view name, std::string_view descriptor_start = "") const;
    /// The same for a class of runtime/.
    member_ref helper(std::string_view owner, std::string_view name, std::string_view descriptor_start = "") const {
        return method(runtime_type(owner), name, descriptor_start);
    }

    /// Whether generated code may mention the type: it is public, exported, and the one that its name finds.
    bool can_name(const type_ref& type) const;
    /// Throws if the type leads to reflection and the host has not allowed that.
    void screen(const type_ref& type) const;

    /// An `evaluation_error` crosses Java frames as an EvaluationException.
    [[noreturn]] void throw_through_java(const evaluation_error& error) const;
    /// Call while handling `thrown`. Throws it again, or the `evaluation_error` that it stands for.
    [[noreturn]] static void rethrow_from_java(const embed::java_error& thrown);

private:
    embed::jvm& vm_;
    options settings_;
    loader_ref loader_;

public:
    // What is needed too often to look up each time.

    const type_ref object_type = type("java.lang.Object");
    const type_ref string_type = type("java.lang.String");
    const type_ref number_type = type("java.lang.Number");
    const type_ref enum_type = type("java.lang.Enum");
    const type_ref map_type = type("java.util.Map");
    const type_ref collection_type = type("java.util.Collection");
    const type_ref big_integer_type = type("java.math.BigInteger");
    const type_ref big_decimal_type = type("java.math.BigDecimal");
    const member_ref to_boolean = helper("Conversions", "toBoolean");
    const member_ref is_missing = helper("Text", "isMissing");
    const member_ref apply = method(type("java.util.function.BiFunction"), "apply");

private:
    const member_ref intern_ = method(string_type, "intern");
    const member_ref can_name_ = helper("Linkage", "canName");
    const member_ref screen_type_ = helper("Safety", "screenType");
};

}  // namespace expr
