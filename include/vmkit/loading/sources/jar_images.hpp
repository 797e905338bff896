#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include <vmkit/loading/source.hpp>
#include <vmkit/loading/sources/literal.hpp>

/// Jars that are on no disk. The JDK reads them as it reads any jar, but ignores their Class-Path.
namespace vmkit::loading {

/// The bytes of a jar, such as one that the program has downloaded.
class jar_image {
public:
    /// `label` is what messages call it.
    jar_image(std::string label, bytes content)
        : label_{std::move(label)}, content_{std::make_shared<const bytes>(std::move(content))} {}

    static std::string name() { return "loading::jar_image"; }
    place locate() const {
        return {.what = place::kind::jar_image, .name = label_, .image = *content_, .image_owner = content_};
    }

private:
    std::string label_;
    std::shared_ptr<const bytes> content_;
};

/// Defined by CMake's `vmkit_embed_jar(target Name file)`. If the linker misses it, no jar was embedded by that name.
template <literal Name>
std::span<const std::uint8_t> bytes_from_vmkit_embed_jar();

/// A jar inside the executable.
template <literal Name>
struct embedded_jar {
    static std::string name() { return "loading::embedded_jar" + Name.as_argument(); }
    place locate() const {
        return {.what = place::kind::jar_image, .name = Name.text(), .image = bytes_from_vmkit_embed_jar<Name>()};
    }
};

}  // namespace vmkit::loading
