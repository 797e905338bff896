# The same checks on the other collectors and with no compiler. Each program takes the object file of a libjvm.so that
# other tests need anyway, so it costs only a link.
if(NOT TARGET default)
    return()
endif()

cmake_path(GET CMAKE_CURRENT_BINARY_DIR PARENT_PATH hosted)
add_library(continuations_main OBJECT compositions/main.cpp task_natives.cpp)
target_compile_definitions(continuations_main PRIVATE "VMKIT_TEST_CLASSES=\"${hosted}/continuations/classes\"")
target_compile_options(continuations_main PRIVATE -O0)
target_link_libraries(continuations_main PRIVATE vmkit::precompiled)

foreach(jvm IN ITEMS interpreter baseline semispace-wide mark_compact-compressed immix-compact
        generational_immix-compressed mark_sweep-compact)
    add_executable(continuations_${jvm} $<TARGET_OBJECTS:${jvm}>)
    target_link_libraries(continuations_${jvm} PRIVATE continuations_main vmkit::precompiled)
    add_test(NAME continuations/${jvm} COMMAND continuations_${jvm} Basics Pinning Roots Code OwnThreads Crowding Basics)
    set_tests_properties(continuations/${jvm} PROPERTIES LABELS heap TIMEOUT 300)
endforeach()
