# <build>/bin/expression_benchmark. As a test it only checks that both sides give the same values.
add_executable(expression_benchmark benchmark.cpp)
target_link_libraries(expression_benchmark PRIVATE expression hosted_vm)
file(GLOB sources CONFIGURE_DEPENDS *.java)
vmkit_compile_java(expression_benchmark classes SOURCES ${sources} MACRO VMKIT_EXPRESSION_BENCHMARK_CLASSES)
set_target_properties(expression_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(test_programs expression_benchmark)

add_test(NAME expression_benchmark COMMAND expression_benchmark 0)
set_tests_properties(expression_benchmark PROPERTIES LABELS workloads)
