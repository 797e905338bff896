# The plug-in's classes, which are not on the class path.
file(GLOB sources CONFIGURE_DEPENDS plugin/*.java)
vmkit_compile_java(hosted_plugins plugin SOURCES ${sources} Host.java OPTIONS -implicit:none
    THEN "${CMAKE_COMMAND}" -E rm -rf plugin/api)

if(TARGET example_plugin_host)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    add_test(NAME hosted_plugins/example
        COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/example_test.py" $<TARGET_FILE:example_plugin_host>)
    set_tests_properties(hosted_plugins/example PROPERTIES LABELS hosted TIMEOUT 60)
endif()
