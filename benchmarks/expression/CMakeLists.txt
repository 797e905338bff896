# <build>/bin/expression_benchmark. As a test it only checks that both sides give the same values.
set(classes "${CMAKE_CURRENT_BINARY_DIR}/classes")
file(GLOB sources CONFIGURE_DEPENDS *.java)
add_custom_command(OUTPUT "${classes}.stamp"
    COMMAND "${VMKIT_JAVA_HOME}/bin/javac" -J-XX:TieredStopAtLevel=1 -d "${classes}" ${sources}
    COMMAND "${CMAKE_COMMAND}" -E touch "${classes}.stamp"
    DEPENDS ${sources}
    VERBATIM)

add_executable(expression_benchmark benchmark.cpp "${classes}.stamp")
target_link_libraries(expression_benchmark PRIVATE expression hosted_vm)
target_compile_definitions(expression_benchmark PRIVATE "VMKIT_EXPRESSION_BENCHMARK_CLASSES=\"${classes}\"")
set_target_properties(expression_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(test_programs expression_benchmark)

add_test(NAME expression_benchmark COMMAND expression_benchmark 0)
set_tests_properties(expression_benchmark PROPERTIES LABELS workloads)
