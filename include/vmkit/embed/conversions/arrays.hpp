#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <vmkit/embed/converter.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// Vectors and spans cross as arrays, by copy.
namespace vmkit::embed {
namespace detail {

template <class T>
concept copies_bitwise = converter<T>::is_bitwise;

/// Of the destination's class if that is an array of objects, as these elements are; otherwise of the descriptor's.
object* new_array(thread& self, std::string_view descriptor, std::size_t size, const destination& where);
/// Returns the class of its elements.
java_class& require_array(const object* candidate, std::string_view descriptor);

value read_element(thread& self, const object* array, std::size_t index);
void write_element(thread& self, const rooted& array, std::size_t index, value element, basic_type type,
                   bool is_unsigned);

template <class T>
struct array_converter {
    static constexpr auto descriptor = boost::hana::string_c<'['> + descriptor_of<T>;

    template <class Elements>
    static value to_java(thread& self, const Elements& given, const destination& where) {
        const rooted array{self, new_array(self, text_of(descriptor), given.size(), where)};
        if constexpr (copies_bitwise<T>) {
            std::copy(given.begin(), given.end(), elements_of<T>(self, array).begin());
        } else {
            const destination inside{class_of(array).component, where.user};
            std::size_t index = 0;
            for (const T& each : given) {
                write_element(self, array, index++, embed::to_java(self, each, inside), type_of<T>,
                              is_unsigned_byte<T>);
            }
        }
        return array;
    }

    static std::vector<T> from_java(thread& self, value given) {
        const rooted array{self, given.reference()};
        const basic_type actual = require_array(array, text_of(descriptor)).type;
        if constexpr (copies_bitwise<T>) {
            const std::span<T> same = elements_of<T>(self, array);
            if (actual == type_of<T>) return {same.begin(), same.end()};
        }
        const auto size = static_cast<std::size_t>(length_of(self, array));
        std::vector<T> elements;
        elements.reserve(size);
        while (elements.size() != size) {
            elements.push_back(embed::from_java<T>(self, read_element(self, array, elements.size()), actual));
        }
        return elements;
    }
};

}  // namespace detail

template <class T>
struct converter<std::vector<T>> : detail::array_converter<T> {};

template <class T, std::size_t Extent>
struct converter<std::span<const T, Extent>> : detail::array_converter<T> {
    using storage = std::vector<T>;
    static std::span<const T> view(storage& elements) { return elements; }
};

/// What a callee writes into a span of numbers, or into its array, is copied back when it returns.
template <class T, std::size_t Extent>
struct converter<std::span<T, Extent>> : detail::array_converter<T> {
    static_assert(detail::copies_bitwise<T>,
                  "Only signed numbers and bytes are copied back: pass a std::span<const T>");

    using storage = std::vector<T>;
    static std::span<T> view(storage& elements) { return elements; }

    static void update_view(thread& self, std::span<T> shown, value array) {
        std::copy_n(elements_of<T>(self, array.reference()).begin(), shown.size(), shown.begin());
    }
    static void update_array(thread& self, const storage& elements, value array) {
        if (class_of(array.reference()).component->type != type_of<T>) {
            refuse_object(array.reference(), name_of_descriptor(text_of(converter::descriptor)));
        }
        std::copy(elements.begin(), elements.end(), elements_of<T>(self, array.reference()).begin());
    }
};

}  // namespace vmkit::embed
