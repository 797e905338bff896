#pragma once

#include <string_view>
#include <vector>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/method.hpp>

/// Types as the Signature attribute spells them (JVMS 4.7.9.1), without a wildcard's sign. Nobody has verified that
/// text, so whatever is missing or malformed comes out empty. Nothing here collects.
namespace vmkit::embed::generics {

using types = std::vector<std::string_view>;

std::string_view signature_of(const method& declared);
std::string_view signature_of(const field& declared);

/// "java/util/List" for "Ljava/util/List<TE;>;".
std::string_view class_name_of(std::string_view type);
types arguments_of(std::string_view type);

struct method_type {
    types parameters;
    std::string_view result;
};

/// The method's own type variables come out empty, so that they are not taken for its class's.
method_type type_of(const method& declared);

/// What a type in a member of `holder` stands for in `subtype`, whose own type variables are `arguments`.
std::string_view substitute(std::string_view type, const java_class& holder, const java_class& subtype,
                            const types& arguments);

}  // namespace vmkit::embed::generics
