# Catch2 programs that embed the default VM: the folder NAME becomes the target and the test hosted_NAME.
# A process boots one VM, so a test case that boots its own is tagged [.alone], and runs as hosted_NAME/CASE.

add_library(hosted_vm OBJECT hosted_vm.cpp)
target_include_directories(hosted_vm PUBLIC .)
target_link_libraries(hosted_vm PRIVATE vmkit::precompiled)
vmkit_compile_as_vm(hosted_vm)

# The folder's Java sources are compiled to VMKIT_TEST_CLASSES.
function(add_hosted_classes program folder)
    set(classes "${CMAKE_CURRENT_BINARY_DIR}/${folder}/classes")
    target_compile_definitions(${program} PRIVATE "VMKIT_TEST_CLASSES=\"${classes}\"")
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.java)
    if(sources)
        add_custom_command(OUTPUT "${classes}.stamp"
            COMMAND "${CMAKE_COMMAND}" -E rm -rf "${classes}"
            COMMAND "${VMKIT_JAVA_HOME}/bin/javac" -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d "${classes}" ${sources}
            COMMAND "${CMAKE_COMMAND}" -E touch "${classes}.stamp"
            DEPENDS ${sources}
            VERBATIM)
        target_sources(${program} PRIVATE "${classes}.stamp")
    endif()
endfunction()

function(add_hosted_cases program)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set(tests ${program})
    add_test(NAME ${program} COMMAND ${program})
    foreach(source IN LISTS ARGN)
        file(READ "${source}" text)
        string(REGEX MATCHALL "\"[^\",;]+\",[ \n]+\"\\[\\.alone\\]" cases "${text}")
        list(TRANSFORM cases REPLACE "^\"([^\"]+)\".*$" "\\1")
        foreach(case IN LISTS cases)
            add_test(NAME "${program}/${case}" COMMAND ${program} "${case}" --warn NoTests)
            list(APPEND tests "${program}/${case}")
        endforeach()
    endforeach()
    set_tests_properties(${tests} PROPERTIES LABELS hosted TIMEOUT 300)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*$" "")
list(REMOVE_DUPLICATES folders)
if(NOT TARGET expression)
    list(REMOVE_ITEM folders expression)
endif()
foreach(folder IN LISTS folders)
    set(program hosted_${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${program} ${sources})
    target_compile_options(${program} PRIVATE -O0)
    target_link_libraries(${program} PRIVATE Catch2::Catch2WithMain hosted_vm vmkit::precompiled)
    add_dependencies(test_programs ${program})
    add_hosted_classes(${program} ${folder})
    add_hosted_cases(${program} ${sources})
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
        add_subdirectory(${folder})
    endif()
endforeach()
