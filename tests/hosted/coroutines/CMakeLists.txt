# The Kotlin side of the tests, in one run of the compiler. Only WithKotlinx.kt needs kotlinx.coroutines.
set(jars /usr/share/java)
set(classes "${CMAKE_CURRENT_BINARY_DIR}/kotlin")
file(GLOB sources CONFIGURE_DEPENDS *.kt)
add_custom_command(OUTPUT "${classes}.stamp"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${classes}"
    COMMAND "${CMAKE_COMMAND}" -E env "JAVA_HOME=${VMKIT_JAVA_HOME}"
            kotlinc -J-XX:TieredStopAtLevel=1 -nowarn -cp "${jars}/kotlinx-coroutines-core.jar" -d "${classes}" ${sources}
    COMMAND "${CMAKE_COMMAND}" -E touch "${classes}.stamp"
    DEPENDS ${sources}
    VERBATIM)
add_custom_target(hosted_coroutines_kotlin DEPENDS "${classes}.stamp")
add_dependencies(hosted_coroutines hosted_coroutines_kotlin)
target_compile_definitions(hosted_coroutines PRIVATE "VMKIT_KOTLIN_CLASSES=\"${classes}\"")

if(TARGET example_coroutines)
    add_test(NAME coroutines/example COMMAND sh -c [["$0" && echo exit 0]] $<TARGET_FILE:example_coroutines>)
    set_tests_properties(coroutines/example PROPERTIES LABELS hosted PASS_REGULAR_EXPRESSION "The total is 12.\nexit 0")
endif()
