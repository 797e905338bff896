find_package(Catch2 2.13 REQUIRED)

# The C++ test programs, without the many libjvm.so that the Java tests run on.
add_custom_target(test_programs)

add_library(test_vm OBJECT test_vm.cpp)
target_link_libraries(test_vm PRIVATE vmkit::precompiled)

# One Catch2 program for each folder: unit/classfile becomes the target and the test unit_classfile.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" unit/*.cpp contracts/*.cpp)
set(folders_that_boot_a_vm unit/embed contracts/classes)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "/" "_" name "${folder}")
    if(NOT TARGET ${name})
        add_executable(${name})
        target_include_directories(${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
        target_compile_options(${name} PRIVATE -O0)  # Optimising Catch2's macros takes longer than the tests run.
        target_link_options(${name} PRIVATE LINKER:--gc-sections)
        target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain)
        if(folder IN_LIST folders_that_boot_a_vm)
            target_link_libraries(${name} PRIVATE test_vm vmkit::precompiled)
        else()
            target_link_libraries(${name} PRIVATE vmkit_units)  # Only the units that the tests reach.
        endif()
        add_dependencies(test_programs ${name})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS unit)
    endif()
    target_sources(${name} PRIVATE "${source}")
endforeach()

add_subdirectory(unit/embed)
add_subdirectory(hosted)
add_subdirectory(checks)
if(TARGET default AND VMKIT_INSTALL)
    add_subdirectory(package)
endif()
if(TARGET default)
    add_subdirectory(heap)
    add_subdirectory(jit)
endif()

file(GLOB suites CONFIGURE_DEPENDS java/CMakeLists.txt "${PROJECT_SOURCE_DIR}/benchmarks/CMakeLists.txt")
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE relative_folder)
    add_subdirectory("${folder}" "${PROJECT_BINARY_DIR}/${relative_folder}")
endforeach()
