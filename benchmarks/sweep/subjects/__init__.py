"""What a sweep runs on each VM: a program, one static method, or a workload."""
