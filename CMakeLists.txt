cmake_minimum_required(VERSION 3.25)
project(vmkit VERSION 0.1.0 DESCRIPTION "A kit for composing Java virtual machines" LANGUAGES CXX)

option(VMKIT_BUILD_EXAMPLES "Build the stock VMs and the examples" ${PROJECT_IS_TOP_LEVEL})
option(VMKIT_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(VMKIT_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/development.cmake)
endif()

include(cmake/package/targets.cmake)
vmkit_define_targets("${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/benchmarks")

if(PROJECT_IS_TOP_LEVEL)
    # Users see the kit as system headers. Here their warnings matter.
    set_target_properties(vmkit::vmkit PROPERTIES SYSTEM OFF)
endif()

if(VMKIT_INSTALL)
    include(cmake/install.cmake)
endif()
if(VMKIT_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(VMKIT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL AND VMKIT_BUILD_EXAMPLES AND VMKIT_BUILD_TESTS)
    include(cmake/lint_unit.cmake)
endif()
