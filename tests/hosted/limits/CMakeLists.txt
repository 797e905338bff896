# The workload that a VM must still pass after its cancellations.
set(workload "${PROJECT_SOURCE_DIR}/benchmarks/workloads/streams")
vmkit_compile_java(hosted_limits workload MACRO VMKIT_WORKLOAD_CLASSES
    SOURCES "${workload}/StreamsWorkload.java" "${workload}/../WorkloadDriver.java")
target_compile_definitions(hosted_limits PRIVATE "VMKIT_WORKLOAD_EXPECTED=\"${workload}/expected.txt\"")
