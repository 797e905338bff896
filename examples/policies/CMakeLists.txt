# A project of its own, for an installed vmkit:
#
#     cmake -S examples/policies -B build/policies -DCMAKE_PREFIX_PATH=PREFIX
#     cmake --build build/policies && ctest --test-dir build/policies
cmake_minimum_required(VERSION 3.25)
project(policies LANGUAGES CXX)

find_package(vmkit REQUIRED)
enable_testing()

add_executable(contracts contracts.cpp)
target_link_libraries(contracts PRIVATE vmkit::precompiled)
add_test(NAME contracts COMMAND contracts)

vmkit_add_jvm(all_my_own all_my_own.cpp)
add_custom_command(OUTPUT classes/Buckets.class
    COMMAND "${VMKIT_JAVA_HOME}/bin/javac" -d classes "${CMAKE_CURRENT_SOURCE_DIR}/Buckets.java"
    DEPENDS Buckets.java
    VERBATIM)
add_custom_target(buckets ALL DEPENDS classes/Buckets.class)

# The compilers replace the example's instructions soon, so the program runs without them too.
foreach(mode IN ITEMS mixed int)
    add_test(NAME java_${mode} COMMAND sh -c [["$@" && echo exit 0]] sh
        "${CMAKE_BINARY_DIR}/jvms/all_my_own/java" -X${mode} -Xmx16m -cp classes Buckets)
    set_tests_properties(java_${mode} PROPERTIES PASS_REGULAR_EXPRESSION "sum 62606284 in production\nexit 0")
endforeach()
