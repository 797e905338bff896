# The microbenchmarks that need no VM: allocation, barriers and tracing on a synthetic heap. ../micro/run tabulates them.
add_executable(heap_microbenchmarks microbenchmarks.cpp)
target_link_libraries(heap_microbenchmarks PRIVATE micro_main vmkit_units)
target_link_options(heap_microbenchmarks PRIVATE LINKER:--gc-sections)
