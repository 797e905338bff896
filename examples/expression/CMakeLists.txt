# The library `expression`, and its command line <build>/bin/expression.

set(class_files "${CMAKE_CURRENT_BINARY_DIR}/runtime_class_files.cpp")
add_custom_command(OUTPUT "${class_files}"
    COMMAND "${CMAKE_COMMAND}" -D "CLASSES=${CMAKE_CURRENT_BINARY_DIR}/classes" -D "OUTPUT=${class_files}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/embed_classes.cmake"
    DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/classes.stamp" embed_classes.cmake
    VERBATIM)

# Most of a source's time goes to the kit's headers, so each group is compiled as one unit.
file(GLOB core CONFIGURE_DEPENDS *.cpp compiler/*.cpp)
file(GLOB rules CONFIGURE_DEPENDS linking/*.cpp)
file(GLOB tree CONFIGURE_DEPENDS syntax/*.cpp nodes/*.cpp)
foreach(group IN ITEMS core rules tree)
    set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()

add_library(expression STATIC ${core} ${rules} ${tree} "${class_files}")
set_target_properties(expression PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(expression PUBLIC ..)
target_link_libraries(expression PUBLIC vmkit::precompiled)

# The first invokedynamic of a process costs more than all the rest of an evaluation.
file(GLOB java_sources CONFIGURE_DEPENDS runtime/*.java)
vmkit_compile_java(expression classes SOURCES ${java_sources} OPTIONS -XDstringConcat=inline)

add_executable(example_expression cli/main.cpp cli/boot.cpp)
target_link_libraries(example_expression PRIVATE expression)
set_target_properties(example_expression PROPERTIES
    OUTPUT_NAME expression
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(examples example_expression)
