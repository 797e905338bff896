# Catch2 microbenchmarks. `run` compares policies with them: see ../README.md.

add_library(micro_main OBJECT measure.cpp)
target_compile_definitions(micro_main PRIVATE CATCH_CONFIG_ENABLE_BENCHMARKING CATCH_CONFIG_EXTERNAL_INTERFACES)
target_compile_options(micro_main PRIVATE -O1)  # It is off the clock, but for one call to each batch.
target_link_libraries(micro_main PUBLIC Catch2::Catch2)

add_executable(microbenchmarks on_any_jvm.cpp)
file(GLOB sources CONFIGURE_DEPENDS java/*.java)
vmkit_compile_java(microbenchmarks classes SOURCES ${sources} ../crossing/Crossing.java MACRO VMKIT_MICRO_CLASSES)
target_include_directories(microbenchmarks SYSTEM PRIVATE "${VMKIT_JAVA_HOME}/include" "${VMKIT_JAVA_HOME}/include/linux")
target_link_libraries(microbenchmarks PRIVATE micro_main ${CMAKE_DL_LIBS})

# A VM that differs from `default` or `interpreter` in one policy. It is built only on request.
function(add_micro_variant name policies)
    configure_file("${PROJECT_SOURCE_DIR}/tests/heap/jvm.cpp.in" ${name}.cpp)
    vmkit_add_jvm(${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/examples")
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
endfunction()

add_micro_variant(with_threaded "vmkit::jit::none, vmkit::dispatch::threaded")
add_micro_variant(with_switch_loop "vmkit::jit::none, vmkit::dispatch::switch_loop")
add_micro_variant(with_plain "vmkit::jit::none, vmkit::instructions::plain")
add_micro_variant(with_compressed "vmkit::layout::compressed")
add_micro_variant(with_wide "vmkit::layout::wide")
add_micro_variant(with_immix "vmkit::gc::immix")
add_micro_variant(with_remembered_set "vmkit::gc::generational<vmkit::gc::mark_compact, vmkit::gc::remembered_set>")
add_micro_variant(with_parent_first "vmkit::loading::parent_first<>")
add_micro_variant(with_child_first "vmkit::loading::child_first<>")
add_micro_variant(with_eager "vmkit::linking::eager")

if(NOT TARGET default)
    return()
endif()

# These check results, and no time. The second VM has the kit's loader and eager linking.
set(once --benchmark-samples 1 --benchmark-warmup-time 0 --benchmark-no-analysis)
set(jvms "${CMAKE_BINARY_DIR}/jvms")
add_test(NAME micro/default COMMAND microbenchmarks ${once})
add_test(NAME micro/other-policies COMMAND microbenchmarks ${once})
add_test(NAME micro/run
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" --build "${CMAKE_BINARY_DIR}" --once --vm "'${jvms}/default/java'" compiling)
add_test(NAME micro/heap COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" --build "${CMAKE_BINARY_DIR}" --once synthetic-heap)
set_tests_properties(micro/default PROPERTIES ENVIRONMENT "VMKIT_JVM=${jvms}/default/libjvm.so")
set_tests_properties(micro/other-policies PROPERTIES
    ENVIRONMENT "VMKIT_JVM=${jvms}/generational_immix-compressed/libjvm.so")
set_tests_properties(micro/default micro/other-policies micro/run micro/heap PROPERTIES LABELS micro)
