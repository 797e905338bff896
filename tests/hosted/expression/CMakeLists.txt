target_link_libraries(hosted_expression PRIVATE expression)
target_compile_definitions(hosted_expression PRIVATE
    "VMKIT_SPRING_ORACLE=\"${CMAKE_CURRENT_SOURCE_DIR}/oracle/SpringOracle.java\"")
set_target_properties(hosted_expression PROPERTIES UNITY_BUILD ON)
# The linker keeps the tests' copies of inline functions, and unoptimised ones make the class writer ten times slower.
target_compile_options(hosted_expression PRIVATE -O1)

add_test(NAME expression_command_line
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/command_line" $<TARGET_FILE:example_expression>)
set_tests_properties(expression_command_line PROPERTIES LABELS hosted TIMEOUT 300)
add_dependencies(test_programs example_expression)
