# The kit's targets, the same for an installed package and for a source tree that a project adds.

if(CMAKE_VERSION VERSION_LESS 3.25)
    message(FATAL_ERROR "vmkit needs CMake 3.25 or later")
endif()
cmake_policy(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_jvm.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/embed_jar.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_sweep.cmake")

function(vmkit_define_targets include_dir benchmarks_dir)
    set_property(GLOBAL PROPERTY VMKIT_BENCHMARKS_DIR "${benchmarks_dir}")
    vmkit_find_dependencies()
    vmkit_define_headers("${include_dir}")
    vmkit_define_precompiled("${include_dir}")
    vmkit_define_jmod_tool()
endfunction()

function(vmkit_define_headers include_dir)
    add_library(vmkit::dependencies INTERFACE IMPORTED GLOBAL)
    target_include_directories(vmkit::dependencies INTERFACE
        "${VMKIT_JAVA_HOME}/include" "${VMKIT_JAVA_HOME}/include/linux"
        "${VMKIT_HANA_INCLUDE_DIR}" "${VMKIT_XBYAK_INCLUDE_DIR}" "${VMKIT_FMT_INCLUDE_DIR}" "${VMKIT_FFI_INCLUDE_DIR}")
    target_link_libraries(vmkit::dependencies INTERFACE "${VMKIT_FFI_LIBRARY}" ${CMAKE_DL_LIBS} -pthread)

    add_library(vmkit::vmkit INTERFACE IMPORTED GLOBAL)
    target_compile_features(vmkit::vmkit INTERFACE cxx_std_20)
    target_include_directories(vmkit::vmkit INTERFACE "${include_dir}")
    target_compile_definitions(vmkit::vmkit INTERFACE "VMKIT_JAVA_HOME=\"${VMKIT_JAVA_HOME}\"")
    target_link_libraries(vmkit::vmkit INTERFACE vmkit::dependencies)

    # Without these, clang merges the jumps of a threaded interpreter into one.
    set(is_clang "$<COMPILE_LANG_AND_ID:CXX,Clang>")
    target_compile_options(vmkit::vmkit INTERFACE
        "$<${is_clang}:SHELL:-mllvm -tail-dup-pred-size=1000>"
        "$<${is_clang}:SHELL:-mllvm -tail-dup-succ-size=1000>")

    # The JDK's libraries import from a loaded object named libjvm.so, so an embedding program takes that name.
    set(is_executable "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
    target_link_options(vmkit::vmkit INTERFACE "$<${is_executable}:LINKER:-soname=libjvm.so;-rdynamic>")
endfunction()

# Writes the translation units that compile the .ipp files, a few files of one folder to each, and lists them in `result`.
# With VMKIT_COARSE_UNITS each top folder is one unit: a whole build is much shorter, and a small edit takes longer.
function(vmkit_generate_units result include_dir)
    set(files_per_unit 4)
    file(GLOB_RECURSE bodies CONFIGURE_DEPENDS RELATIVE "${include_dir}" "${include_dir}/vmkit/*.ipp")
    list(TRANSFORM bodies REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
    set(file_name "[^/]*")
    if(VMKIT_COARSE_UNITS)
        set(files_per_unit 1000)
        set(file_name ".*")
        list(TRANSFORM folders REPLACE "^(vmkit/[^/]*).*$" "\\1")
    endif()
    list(REMOVE_DUPLICATES folders)

    set(units "")
    foreach(folder IN LISTS folders)
        set(includes ${bodies})
        list(FILTER includes INCLUDE REGEX "^${folder}/${file_name}$")
        list(TRANSFORM includes REPLACE "^(.+)$" "#include <\\1>")
        list(LENGTH includes count)
        math(EXPR last "${count} - 1")
        foreach(first RANGE 0 ${last} ${files_per_unit})
            list(SUBLIST includes ${first} ${files_per_unit} lines)
            list(JOIN lines "\n" text)
            math(EXPR number "${first} / ${files_per_unit} + 1")
            set(unit "${CMAKE_CURRENT_BINARY_DIR}/units/${folder}_${number}.cpp")
            file(CONFIGURE OUTPUT "${unit}" CONTENT "${text}\n")
            list(APPEND units "${unit}")
        endforeach()
    endforeach()
    set(${result} ${units} PARENT_SCOPE)
endfunction()

function(vmkit_define_precompiled include_dir)
    vmkit_generate_units(units "${include_dir}")
    add_library(vmkit_units STATIC EXCLUDE_FROM_ALL ${units})
    list(FILTER units INCLUDE REGEX "/units/vmkit/support_[0-9]+\\.cpp$")
    set_source_files_properties(${units} PROPERTIES COMPILE_DEFINITIONS FMT_HEADER_ONLY)
    target_compile_definitions(vmkit_units PUBLIC VMKIT_SEPARATE_COMPILATION)
    target_link_libraries(vmkit_units PUBLIC vmkit::vmkit)
    vmkit_compile_as_vm(vmkit_units)

    # The whole archive, because only the JDK's libraries refer to the JVM_* functions.
    add_library(vmkit::precompiled INTERFACE IMPORTED GLOBAL)
    target_link_libraries(vmkit::precompiled INTERFACE "$<LINK_LIBRARY:WHOLE_ARCHIVE,vmkit_units>")
endfunction()
