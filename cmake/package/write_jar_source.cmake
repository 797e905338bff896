# cmake -Dname=NAME -Djar=FILE -Dsource=FILE -P write_jar_source.cmake
# Writes the C++ file that vmkit_embed_jar adds to a target.

# The jar's hash is part of the text, because compiler caches do not follow .incbin.
file(SHA256 "${jar}" hash)
string(HEX "${name}" hex_name)
set(label "vmkit_jar_${hex_name}_${hash}")
string(REGEX REPLACE "([\\\"])" "\\\\\\1" quoted_jar "${jar}")

file(WRITE "${source}" "#include <vmkit/loading/sources/jar_images.hpp>

asm(R\"asm(
    .pushsection .rodata
    .globl ${label}, ${label}_end
    .hidden ${label}, ${label}_end
${label}:
    .incbin \"${quoted_jar}\"
${label}_end:
    .popsection
)asm\");

extern \"C\" const std::uint8_t ${label}[], ${label}_end[];

template <>
std::span<const std::uint8_t> vmkit::loading::bytes_from_vmkit_embed_jar<\"${name}\">() {
    return {+${label}, +${label}_end};
}
")
