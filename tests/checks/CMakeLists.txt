# Tests of the source tree itself. They call the compiler directly, so that CTest can run them side by side.

set(include_dir "${PROJECT_SOURCE_DIR}/include")
set(check_syntax "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only -w -DVMKIT_SEPARATE_COMPILATION "-I${include_dir}"
    "-I$<JOIN:$<TARGET_PROPERTY:vmkit::dependencies,INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")

function(add_check label name)
    add_test(NAME ${label}_${name} COMMAND ${ARGN} COMMAND_EXPAND_LISTS)
    set_tests_properties(${label}_${name} PROPERTIES LABELS ${label})
endfunction()

add_check(headers listed_bodies "${PROJECT_SOURCE_DIR}/cmake/list_bodies" --check)

# Every header compiles alone: one test for each folder.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${include_dir}" "${include_dir}/*.hpp")
list(TRANSFORM headers REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # One pass checks them all. It can miss what a template needs when it is instantiated at the end of the file, and a
    # template that befriends itself, as std::optional does. So the headers that users name are also compiled one by one.
    add_check(headers isolated "${CMAKE_CURRENT_SOURCE_DIR}/compile_in_isolation" "${include_dir}" ${check_syntax})
    list(FILTER folders INCLUDE REGEX
        "^vmkit(/(dispatch|instructions|layout|gc|loading|linking|jit|inlining|tiering|observe|embed|testing))?$")
endif()
foreach(folder IN LISTS folders)
    string(REPLACE "/" "_" name "${folder}")
    add_check(headers ${name} "${CMAKE_CURRENT_SOURCE_DIR}/compile_each" "${include_dir}/${folder}"
        ${CMAKE_CXX_COMPILER_LAUNCHER} ${check_syntax})
endforeach()

file(GLOB wrong_programs CONFIGURE_DEPENDS ../compile_fail/*.cpp)
foreach(program IN LISTS wrong_programs)
    cmake_path(GET program STEM name)
    add_check(compile_fail ${name} "${CMAKE_CURRENT_SOURCE_DIR}/expect_static_assert" "${program}" ${check_syntax})
endforeach()

file(GLOB_RECURSE pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
list(APPEND pages "${PROJECT_SOURCE_DIR}/README.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
    file(STRINGS "${page}" has_code REGEX "^```cpp")
    if(has_code)
        cmake_path(GET page STEM name)
        add_check(docs ${name} "${CMAKE_CURRENT_SOURCE_DIR}/compile_code_blocks" "${page}" ${check_syntax})
    endif()
endforeach()
add_check(docs expression "${CMAKE_CURRENT_SOURCE_DIR}/compile_code_blocks"
    "${PROJECT_SOURCE_DIR}/examples/expression/README.md" ${check_syntax} "-I${PROJECT_SOURCE_DIR}/examples")

file(GLOB_RECURSE readmes CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/benchmarks/*.md" "${PROJECT_SOURCE_DIR}/examples/*.md" "${PROJECT_SOURCE_DIR}/tests/*.md")
add_check(docs links "${CMAKE_CURRENT_SOURCE_DIR}/check_links" ${pages} ${readmes} "${PROJECT_SOURCE_DIR}/CHANGELOG.md")
