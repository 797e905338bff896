# vmkit_embed_jar(<target> <name> <jar>)
# Puts a jar into <target>, where vmkit::loading::embedded_jar<"<name>"> finds it. The build may make the jar.
function(vmkit_embed_jar target name jar)
    if(NOT name MATCHES "^[A-Za-z0-9_.-]+$")
        message(FATAL_ERROR "vmkit_embed_jar: \"${name}\" is no name for a jar: use letters, digits, '_', '.' and '-'")
    endif()
    if(NOT jar MATCHES "^\\$<")
        cmake_path(ABSOLUTE_PATH jar BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
    set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_jars/${target}/${name}.cpp")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_jar_source.cmake")
    add_custom_command(OUTPUT "${source}"
        COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Djar=${jar}" "-Dsource=${source}" -P "${script}"
        DEPENDS "${jar}" "${script}"
        COMMENT "Embedding ${name} in ${target}"
        VERBATIM)
    target_sources(${target} PRIVATE "${source}")
endfunction()
