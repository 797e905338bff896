# cmake -D CLASSES=FOLDER -D OUTPUT=FILE -P embed_classes.cmake
# Writes the C++ that defines expr::runtime_class_files, so that a program needs no jar beside it.

file(GLOB_RECURSE files "${CLASSES}/*.class")
set(arrays "")
set(names "")
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    string(MAKE_C_IDENTIFIER "${name}" name)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "    static constexpr std::uint8_t ${name}[] = {${bytes}};\n")
    string(APPEND names "${name}, ")
endforeach()

file(WRITE "${OUTPUT}" "#include <cstdint>
#include <span>
#include <vector>

namespace expr {
std::vector<std::span<const std::uint8_t>> runtime_class_files() {
${arrays}    return {${names}};
}
}
")
