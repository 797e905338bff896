# The tiers and the broker, in whole VMs. A process boots one VM, so each test case is a test of its own.

set(sources backends_test.cpp profile_test.cpp tiers_test.cpp)
add_executable(jit_tests ${sources} machines.cpp)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
vmkit_compile_java(jit_tests classes SOURCES Subjects.java OPTIONS -XDstringConcat=inline MACRO VMKIT_SUBJECTS)
target_include_directories(jit_tests PRIVATE "${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(jit_tests PRIVATE Catch2::Catch2WithMain vmkit::precompiled)
add_dependencies(test_programs jit_tests)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source IN LISTS sources)
    file(STRINGS ${source} cases REGEX "^TEST_CASE")
    string(REGEX MATCHALL "jit/[a-z-]+" cases "${cases}")
    foreach(name IN LISTS cases)
        add_test(NAME ${name} COMMAND jit_tests ${name} --warn NoTests)
        set_tests_properties(${name} PROPERTIES LABELS jit TIMEOUT 120)
    endforeach()
endforeach()

# The Java tests run on it too.
vmkit_add_jvm(immediate immediate.cpp)
