# The workload that a VM must still pass after its stops.
set(workload "${PROJECT_SOURCE_DIR}/benchmarks/workloads/streams")
set(classes "${CMAKE_CURRENT_BINARY_DIR}/workload")
set(sources "${workload}/StreamsWorkload.java" "${workload}/../WorkloadDriver.java")
add_custom_command(OUTPUT "${classes}/StreamsWorkload.class"
    COMMAND "${VMKIT_JAVA_HOME}/bin/javac" -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d "${classes}" ${sources}
    DEPENDS ${sources}
    VERBATIM)
add_custom_target(hosted_limits_workload DEPENDS "${classes}/StreamsWorkload.class")
add_dependencies(hosted_limits hosted_limits_workload)
target_compile_definitions(hosted_limits PRIVATE
    "VMKIT_WORKLOAD_CLASSES=\"${classes}\""
    "VMKIT_WORKLOAD_EXPECTED=\"${workload}/expected.txt\"")
