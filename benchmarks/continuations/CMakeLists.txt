# The kit's side of `run`, on the VM that the hosted tests have compiled.
add_executable(continuation_switches switches.cpp)
target_link_libraries(continuation_switches PRIVATE hosted_vm vmkit::precompiled)
