# The plug-in's classes, which are not on the class path.
file(GLOB sources CONFIGURE_DEPENDS plugin/*.java)
add_custom_command(OUTPUT plugin.stamp
    COMMAND "${CMAKE_COMMAND}" -E rm -rf plugin
    COMMAND "${VMKIT_JAVA_HOME}/bin/javac" -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d plugin -implicit:none
            ${sources} "${CMAKE_CURRENT_SOURCE_DIR}/Host.java"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf plugin/api
    COMMAND "${CMAKE_COMMAND}" -E touch plugin.stamp
    DEPENDS ${sources} Host.java
    VERBATIM)
add_custom_target(hosted_plugins_classes DEPENDS plugin.stamp)
add_dependencies(hosted_plugins hosted_plugins_classes)

if(TARGET example_plugin_host)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    add_test(NAME hosted_plugins/example
        COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/example_test.py" $<TARGET_FILE:example_plugin_host>)
    set_tests_properties(hosted_plugins/example PROPERTIES LABELS hosted TIMEOUT 60)
endif()
