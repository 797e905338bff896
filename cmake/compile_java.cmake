# The one way in which the examples, tests and benchmarks compile Java.

set(vmkit_javac_command "${VMKIT_JAVA_HOME}/bin/javac" -J-XX:TieredStopAtLevel=1 -encoding UTF-8)

# vmkit_compile_java(TARGET FOLDER SOURCES files... [OPTIONS javac's...] [MACRO NAME] [JAR file]
#                    [THEN command...] [DEPENDS files...])
#
# Before TARGET is built, FOLDER in the current build directory is emptied and filled with the classes, THEN runs, and
# JAR is packed. FOLDER.stamp records that. MACRO gives FOLDER's path to the C++ of TARGET.
function(vmkit_compile_java target folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "MACRO;JAR" "SOURCES;OPTIONS;THEN;DEPENDS")
    set(classes "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
    list(TRANSFORM arg_SOURCES PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
    if(arg_MACRO)
        target_compile_definitions(${target} PRIVATE "${arg_MACRO}=\"${classes}\"")
    endif()
    set(pack "")
    if(arg_JAR)
        set(pack "${VMKIT_JAVA_HOME}/bin/jar" --create --file "${arg_JAR}" -C "${classes}" .)
    endif()

    add_custom_command(OUTPUT "${classes}.stamp" ${arg_JAR}
        COMMAND "${CMAKE_COMMAND}" -E rm -rf "${classes}"
        COMMAND ${vmkit_javac_command} ${arg_OPTIONS} -d "${classes}" ${arg_SOURCES}
        COMMAND ${arg_THEN}
        COMMAND ${pack}
        COMMAND "${CMAKE_COMMAND}" -E touch "${classes}.stamp"
        DEPENDS ${arg_SOURCES} ${arg_DEPENDS}
        VERBATIM)

    # A target of its own, since TARGET may belong to another directory.
    string(MAKE_C_IDENTIFIER "${target}_${folder}" step)
    add_custom_target(${step} DEPENDS "${classes}.stamp")
    add_dependencies(${target} ${step})
endfunction()
