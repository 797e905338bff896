include(CheckCXXSourceRuns)

# Compiles `target` so that it is as fast inside a shared library as inside a program.
function(vmkit_compile_as_vm target)
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    target_compile_options(${target} PRIVATE
        -ftls-model=initial-exec -ffunction-sections -fdata-sections
        "$<$<CONFIG:>:-O2>")  # A project that chose no build type still wants a usable VM.
endfunction()

# Links `target` so that the dynamic loader has little to read, look up and relocate.
function(vmkit_link_for_start_up target)
    target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--gc-sections,--as-needed,-O1)

    # Packed relocations need both a recent linker and glibc 2.36, so the probe has to run.
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_REQUIRED_FLAGS -fPIE)
    set(CMAKE_REQUIRED_LINK_OPTIONS -pie -Wl,-z,pack-relative-relocs,--fatal-warnings)
    check_cxx_source_runs("int zero; int* pointer = &zero; int main() { return *pointer; }" VMKIT_PACKS_RELOCATIONS)
    if(VMKIT_PACKS_RELOCATIONS)
        target_link_options(${target} PRIVATE LINKER:-z,pack-relative-relocs)
    endif()
endfunction()

# Adds the target vmkit_jmod_tool, with which make_home.cmake puts a VM into java.base.jmod.
function(vmkit_define_jmod_tool)
    set(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ReplaceVm.java")
    set(classes "${CMAKE_BINARY_DIR}/vmkit_jmod_tool.dir")
    add_custom_command(OUTPUT "${classes}/ReplaceVm.class"
        COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C.UTF-8
                "${VMKIT_JAVA_HOME}/bin/javac" -XDstringConcat=inline -d "${classes}" "${source}"
        DEPENDS "${source}"
        VERBATIM)
    add_custom_target(vmkit_jmod_tool DEPENDS "${classes}/ReplaceVm.class")
endfunction()

# Has each link of `target` make the home in `folder` anew. With the property VMKIT_NO_JMODS it gets no jmods folder.
function(vmkit_add_home target folder)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/make_home.cmake")
    set(has_jmods "$<NOT:$<BOOL:$<TARGET_PROPERTY:${target},VMKIT_NO_JMODS>>>")
    add_custom_command(TARGET ${target} POST_BUILD
        COMMAND "${CMAKE_COMMAND}" "-Djdk=${VMKIT_JAVA_HOME}" "-Dfolder=${folder}"
                "-Djmod_tool=$<${has_jmods}:${CMAKE_BINARY_DIR}/vmkit_jmod_tool.dir>" -P "${script}"
        VERBATIM)
    add_dependencies(${target} vmkit_jmod_tool)
    # A package gives its files the time at which it was built. Only their folder shows when an update was installed.
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${script}" "${VMKIT_JAVA_HOME}/lib")
endfunction()

# vmkit_add_jvm(<name> <source>...)
# Adds the target <name>, which builds <build>/jvms/<name>/libjvm.so, and beside it a JDK `home` and its `java`.
# One of the sources says VMKIT_EXPORT_JVM.
function(vmkit_add_jvm name)
    set(folder "$<1:${CMAKE_BINARY_DIR}/jvms/${name}>")  # As an expression it gets no per-configuration subfolder.
    set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/libjvm.map")

    add_library(${name} SHARED ${ARGN})
    target_link_libraries(${name} PRIVATE vmkit::precompiled)
    target_link_options(${name} PRIVATE "LINKER:--version-script=${exports}" LINKER:-z,defs)
    set_target_properties(${name} PROPERTIES
        OUTPUT_NAME jvm
        DEBUG_POSTFIX ""
        LIBRARY_OUTPUT_DIRECTORY "${folder}"
        LINK_DEPENDS "${exports}")
    # A third of the time of a policy swap would go into reading the headers again.
    target_precompile_headers(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<vmkit/vm.hpp$<ANGLE-R>>")
    vmkit_compile_as_vm(${name})
    vmkit_link_for_start_up(${name})
    vmkit_add_home(${name} "${folder}")
endfunction()
