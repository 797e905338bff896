# Observers under the launcher, and their effect on the interpreter's machine code.
if(NOT TARGET default)
    return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

vmkit_add_jvm(traced jvms/traced.cpp)
vmkit_add_jvm(profiled jvms/profiled.cpp)
vmkit_add_jvm(counted jvms/counted.cpp)
add_test(NAME observe_launcher
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/launcher_test.py" "${PROJECT_BINARY_DIR}"
        "${CMAKE_CURRENT_BINARY_DIR}/classes")
add_test(NAME observe_profiles
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/profiles_test.py" "${PROJECT_BINARY_DIR}/jvms/profiled/java"
        "${CMAKE_CURRENT_BINARY_DIR}/classes")

add_library(hears_collections OBJECT jvms/hears_collections.cpp)
target_link_libraries(hears_collections PRIVATE vmkit::precompiled)
vmkit_compile_as_vm(hears_collections)
add_test(NAME observe_machine_code
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/compare_interpreters.py" "${CMAKE_OBJDUMP}"
        "$<FILTER:$<TARGET_OBJECTS:default>,EXCLUDE,wide>" --same "$<TARGET_OBJECTS:hears_collections>" "$<TARGET_OBJECTS:traced>"
        "$<TARGET_OBJECTS:profiled>" --different "$<TARGET_OBJECTS:counted>")

set_tests_properties(observe_launcher observe_profiles observe_machine_code PROPERTIES LABELS hosted TIMEOUT 300)
