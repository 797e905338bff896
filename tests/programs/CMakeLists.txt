# The real scenarios need many packages, so `./dev programs` runs them. This tests the script that judges them.
add_test(NAME programs/verdicts
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_verdicts" "${VMKIT_JAVA_HOME}" "${CMAKE_BINARY_DIR}/jvms/default")
set_tests_properties(programs/verdicts PROPERTIES LABELS programs)
