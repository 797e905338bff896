add_subdirectory(crossing)
add_subdirectory(continuations)
add_subdirectory(heap)
add_subdirectory(instructions)
add_subdirectory(micro)

# The workloads and kernels as tests of their output. Nothing is timed here: README.md says how to measure.
if(NOT TARGET default)
    return()
endif()

add_subdirectory(expression)

set(java "${CMAKE_BINARY_DIR}/jvms/default/java")
set(check "${CMAKE_CURRENT_SOURCE_DIR}/run" check --vm "'${java}'")  # The runner splits --vm as a shell would.

file(GLOB manifests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/workloads" workloads/*/workload.json)
foreach(manifest IN LISTS manifests)
    cmake_path(GET manifest PARENT_PATH name)
    add_test(NAME workloads/${name} COMMAND ${check} ${name})
    set_tests_properties(workloads/${name} PROPERTIES LABELS workloads)
endforeach()

add_test(NAME kernels COMMAND ${check} --set "${CMAKE_CURRENT_SOURCE_DIR}/kernels")
set_tests_properties(kernels PROPERTIES LABELS workloads)
