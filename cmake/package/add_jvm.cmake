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

# vmkit_add_jvm(<name> <source>...)
# Adds the target <name>, which builds <build>/jvms/<name>/libjvm.so and a `java` beside it.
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
    vmkit_compile_as_vm(${name})
    vmkit_link_for_start_up(${name})

    add_executable(${name}_java "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/java.cpp")
    target_compile_definitions(${name}_java PRIVATE "VMKIT_JAVA_HOME=\"${VMKIT_JAVA_HOME}\"")
    target_compile_features(${name}_java PRIVATE cxx_std_20)
    set_target_properties(${name}_java PROPERTIES OUTPUT_NAME java DEBUG_POSTFIX "" RUNTIME_OUTPUT_DIRECTORY "${folder}")
    vmkit_link_for_start_up(${name}_java)
    add_dependencies(${name} ${name}_java)
endfunction()
