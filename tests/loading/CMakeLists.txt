# The loading and linking policies in whole VMs: those of tests/heap, and two examples.

foreach(name IN ITEMS mark_compact-compressed generational_immix-compressed)
    add_test(NAME loading/launcher/${name}
        COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_launcher" "${VMKIT_JAVA_HOME}" "${CMAKE_BINARY_DIR}/jvms/${name}/java")
    set_tests_properties(loading/launcher/${name} PROPERTIES LABELS loading)
endforeach()

add_custom_target(loading_test_classes ALL)
vmkit_compile_java(loading_test_classes classes SOURCES Eager.java)
add_test(NAME loading/eager COMMAND "${CMAKE_BINARY_DIR}/jvms/semispace-wide/java" -cp classes Eager)

# CTest ignores the status of a test whose output it matches.
set(showing_status sh -c [["$@" && echo exit 0]] sh)
add_test(NAME loading/own_source COMMAND ${showing_status} $<TARGET_FILE:example_own_source> Ada)
set_tests_properties(loading/own_source PROPERTIES PASS_REGULAR_EXPRESSION "^Hello, Ada!\nexit 0\n$")
add_test(NAME loading/single_executable COMMAND ${showing_status} $<TARGET_FILE:example_single_executable>)
set_tests_properties(loading/single_executable PROPERTIES PASS_REGULAR_EXPRESSION "@@@@@@@@.*\nexit 0\n$")

set_tests_properties(loading/eager loading/own_source loading/single_executable PROPERTIES LABELS loading)
