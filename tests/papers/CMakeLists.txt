# Each of examples/papers goes through its contract test, and runs javac and H2. They share one unit for the contracts and one
# libjvm.so, which builds much faster than one for each.

foreach(list IN ITEMS includes contracts aliases names)
    set(${list} "")
endforeach()
file(GLOB papers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/papers/*.hpp")
foreach(paper IN LISTS papers)
    cmake_path(GET paper STEM name)
    string(APPEND includes "#include \"${paper}\"\n")
    string(APPEND contracts "{\"${name}\", &vmkit::testing::check<papers::${name}>}, ")
    string(APPEND aliases "using ${name} = vmkit::vm<papers::${name}>;\n")
    list(APPEND names ${name})

    add_test(NAME papers/${name}/contract COMMAND paper_contracts ${name})
    add_test(NAME papers/${name}/programs COMMAND "${PROJECT_SOURCE_DIR}/benchmarks/run" check javac h2
        --vm "'${CMAKE_BINARY_DIR}/jvms/papers/java' -XX:Composition=${name}")
    set_tests_properties(papers/${name}/contract papers/${name}/programs PROPERTIES LABELS papers)
endforeach()
list(JOIN names ", " names)

configure_file(contracts.cpp.in contracts.cpp @ONLY)
add_executable(paper_contracts "${CMAKE_CURRENT_BINARY_DIR}/contracts.cpp")
target_compile_options(paper_contracts PRIVATE -O0)  # Optimising takes longer than the contracts run.
target_link_options(paper_contracts PRIVATE LINKER:--gc-sections)
target_link_libraries(paper_contracts PRIVATE vmkit_units)

configure_file(jvm.cpp.in jvm.cpp @ONLY)
vmkit_add_jvm(papers "${CMAKE_CURRENT_BINARY_DIR}/jvm.cpp")
set_target_properties(papers PROPERTIES VMKIT_NO_JMODS ON)
add_dependencies(papers paper_contracts)
