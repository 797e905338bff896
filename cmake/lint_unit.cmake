# Writes lint_unit.cpp, which includes all the project's C++ and is never built. clang-tidy spends most of its time on
# headers, so `./dev lint` checks this one unit in a small part of the time that the real ones would take.

function(vmkit_write_lint_unit unit)
    file(GLOB_RECURSE headers include/*.hpp examples/*.hpp tests/*.hpp benchmarks/*.hpp)
    file(GLOB_RECURSE sources examples/*.cpp tests/*.cpp benchmarks/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/tests/compile_fail/[^/]*$")
    list(TRANSFORM headers REPLACE "^(.+)$" "#include \"\\1\"" OUTPUT_VARIABLE includes)

    # A source with no namespace or header of its own gets a namespace, to keep its names apart. Its includes go first.
    set(bodies "")
    foreach(source IN LISTS sources)
        file(STRINGS "${source}" own_includes REGEX "^#include <")
        list(APPEND includes ${own_includes})
        set(body "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
        file(STRINGS "${source}" own_namespaces REGEX "^namespace [a-z_:]+ {")
        cmake_path(REPLACE_EXTENSION source .hpp OUTPUT_VARIABLE own_header)
        if(NOT own_namespaces AND NOT own_header IN_LIST headers)
            file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
            string(MAKE_C_IDENTIFIER "${name}" name)
            set(body "namespace ${name} {\n${body}}\n")
        endif()
        string(APPEND bodies "${body}")
    endforeach()
    list(REMOVE_DUPLICATES includes)
    list(JOIN includes "\n" includes)

    file(CONFIGURE OUTPUT "${unit}" @ONLY CONTENT [[
@includes@

// Only one VM of a unit can define JNI's functions.
#undef VMKIT_EXPORT_JVM
#define VMKIT_EXPORT_JVM(...) const auto exported = ::vmkit::jdk::compositions_of<__VA_ARGS__>;

@bodies@]])
endfunction()

vmkit_write_lint_unit("${PROJECT_BINARY_DIR}/lint_unit.cpp")
add_library(lint_unit OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/lint_unit.cpp")
target_link_libraries(lint_unit PRIVATE vmkit::vmkit)
target_include_directories(lint_unit PRIVATE examples tests tests/hosted)
target_compile_options(lint_unit PRIVATE -w)  # The real build reports warnings.
foreach(program IN ITEMS crossing_on_vmkit example_embed expression_benchmark hosted_coroutines hosted_expression
                         hosted_limits hosted_loading java_tests jit_tests micro_main microbenchmarks unit_embed)
    get_target_property(definitions ${program} COMPILE_DEFINITIONS)
    target_compile_definitions(lint_unit PRIVATE ${definitions})
endforeach()
