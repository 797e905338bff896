# Catch2 microbenchmarks of allocation, barriers and tracing, on a synthetic heap. See docs/performance.md.
add_executable(heap_microbenchmarks EXCLUDE_FROM_ALL microbenchmarks.cpp)
target_compile_definitions(heap_microbenchmarks PRIVATE CATCH_CONFIG_ENABLE_BENCHMARKING)
target_link_libraries(heap_microbenchmarks PRIVATE Catch2::Catch2 vmkit_units)
target_link_options(heap_microbenchmarks PRIVATE LINKER:--gc-sections)
