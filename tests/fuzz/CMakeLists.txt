# libFuzzer programs under AddressSanitizer and UBSan: NAME_fuzzer.cpp becomes the target and the test fuzz_NAME.
# The tests are short, seeded runs. `./dev fuzz` makes long ones.

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_custom_target(fuzzers)
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/seeds")

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
    string(REGEX REPLACE "^.*/(.*)_fuzzer\\.cpp$" "\\1" name "${source}")
    add_executable(fuzz_${name} "${source}")
    target_link_libraries(fuzz_${name} PRIVATE vmkit::vmkit)
    target_compile_options(fuzz_${name} PRIVATE ${sanitizers} -O1 -gline-tables-only -UNDEBUG -D_GLIBCXX_ASSERTIONS)
    target_link_options(fuzz_${name} PRIVATE ${sanitizers})
    add_dependencies(fuzzers fuzz_${name})

    set(seeds "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
    if(name STREQUAL class_file)
        set(seeds "${PROJECT_BINARY_DIR}/tests/java/classes")
        add_dependencies(fuzz_${name} java_test_classes)
    endif()
    file(CREATE_LINK "${seeds}" "${CMAKE_CURRENT_BINARY_DIR}/seeds/fuzz_${name}" SYMBOLIC)
    # libFuzzer adds to the first folder that it is given, so that is a new one.
    add_test(NAME fuzz_${name} COMMAND sh -c [[rm -rf "$1" && mkdir "$1" && exec "$0" -seed=1 -runs=20000 "$1" "$2"]]
        $<TARGET_FILE:fuzz_${name}> ${name} "${seeds}")
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endforeach()

file(GLOB expression_syntax CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/expression/syntax/*.cpp")
target_sources(fuzz_expression PRIVATE ${expression_syntax})
target_include_directories(fuzz_expression PRIVATE "${PROJECT_SOURCE_DIR}/examples")
target_compile_options(fuzz_expression PRIVATE "SHELL:-include vmkit/support/formatted.ipp")
