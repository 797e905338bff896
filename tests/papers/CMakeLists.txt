# Each of examples/papers goes through its contract test, and runs javac.

add_custom_target(papers ALL)
set(includes "")
set(contracts "")
file(GLOB papers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/papers/*.hpp")
foreach(paper IN LISTS papers)
    cmake_path(GET paper STEM name)
    string(APPEND includes "#include \"${paper}\"\n")
    string(APPEND contracts "{\"${name}\", &vmkit::testing::check<papers::${name}>}, ")
    add_dependencies(papers ${name})

    add_test(NAME papers/${name}/contract COMMAND paper_contracts ${name})
    add_test(NAME papers/${name}/javac
        COMMAND "${PROJECT_SOURCE_DIR}/benchmarks/run" check --vm "'${CMAKE_BINARY_DIR}/jvms/${name}/java'" javac)
    set_tests_properties(papers/${name}/contract papers/${name}/javac PROPERTIES LABELS papers)
endforeach()

configure_file(contracts.cpp.in contracts.cpp @ONLY)
add_executable(paper_contracts "${CMAKE_CURRENT_BINARY_DIR}/contracts.cpp")
target_compile_options(paper_contracts PRIVATE -O0)  # Optimising takes longer than the contracts run.
target_link_options(paper_contracts PRIVATE LINKER:--gc-sections)
target_link_libraries(paper_contracts PRIVATE vmkit_units)
add_dependencies(papers paper_contracts)
