# The targets behind a sweep. These functions read the variables of the vmkit_add_sweep that calls them.

# Adds a VM for each cell, the target <name>_cells for them all, and <name>_policies, which only names each policy.
function(vmkit_sweep_add_cells)
    set(most_cells 1000)
    vmkit_sweep_join_templates(WITH)
    set(policies ${WITH})
    set(cells "")
    foreach(factor IN LISTS factors)
        vmkit_sweep_join_templates(${factor})
        list(APPEND policies ${${factor}})
        vmkit_sweep_multiply(cells "${${factor}}")
        list(LENGTH cells count)
        if(count GREATER most_cells)
            message(FATAL_ERROR "vmkit_add_sweep(${name}) has more than ${most_cells} cells")
        endif()
    endforeach()
    list(REMOVE_DUPLICATES policies)
    list(JOIN WITH ", " shared)
    string(APPEND arguments "\n--shared-policies=${shared}")

    vmkit_sweep_list_includes()
    vmkit_sweep_add_probe()
    add_custom_target(${name}_cells)
    foreach(cell IN LISTS cells)
        vmkit_sweep_add_cell("${cell}" ${WITH} "${cell}")
    endforeach()
    if(cells STREQUAL "" AND shared STREQUAL "")
        vmkit_sweep_add_cell(vmkit)
    elseif(cells STREQUAL "")
        vmkit_sweep_add_cell("${shared}" ${WITH})
    endif()
    return(PROPAGATE arguments)
endfunction()

# CMake splits an unquoted `a<b, c>` at its space. This joins such pieces in the list `variable`.
function(vmkit_sweep_join_templates variable)
    set(whole "")
    set(policy "")
    foreach(piece IN LISTS ${variable})
        string(STRIP "${policy} ${piece}" policy)
        string(REGEX REPLACE "[^<]" "" opened "${policy}")
        string(REGEX REPLACE "[^>]" "" closed "${policy}")
        string(REPLACE ">" "<" closed "${closed}")
        if(opened STREQUAL closed)
            list(APPEND whole "${policy}")
            set(policy "")
        endif()
    endforeach()
    if(NOT policy STREQUAL "")
        message(FATAL_ERROR "vmkit_add_sweep(${name}): the angle brackets of ${policy} do not match")
    endif()
    set(${variable} "${whole}" PARENT_SCOPE)
endfunction()

# Replaces each cell of the list `variable` by one for each of `choices`.
function(vmkit_sweep_multiply variable choices)
    set(product "")
    foreach(cell IN LISTS ${variable})
        list(TRANSFORM choices PREPEND "${cell}, " OUTPUT_VARIABLE extended)
        list(APPEND product ${extended})
    endforeach()
    if(product STREQUAL "")
        set(product "${choices}")
    endif()
    set(${variable} "${product}" PARENT_SCOPE)
endfunction()

# Sets `includes` to the lines that include the kit, the stock policies that are named, and the user's headers.
function(vmkit_sweep_list_includes)
    set(includes "#include <vmkit/vm.hpp>\n")
    string(REPLACE "vmkit::" "" stock "${policies}")
    string(REGEX MATCHALL "[a-z_]+::[a-z_0-9]+" stock "${stock}")
    string(REPLACE "::" "/" stock "${stock}")
    foreach(path IN LISTS stock)
        if(EXISTS "${kit_headers}/vmkit/${path}.hpp")
            string(APPEND includes "#include <vmkit/${path}.hpp>\n")
        endif()
    endforeach()

    foreach(header IN LISTS HEADERS)
        if(header MATCHES "^<.*>$")
            string(APPEND includes "#include ${header}\n")
            continue()
        endif()
        cmake_path(ABSOLUTE_PATH header NORMALIZE)
        if(NOT EXISTS "${header}")
            message(FATAL_ERROR "vmkit_add_sweep(${name}): there is no header ${header}")
        endif()
        string(APPEND includes "#include \"${header}\"\n")
        string(APPEND arguments "\n--header=${header}")
    endforeach()
    return(PROPAGATE includes arguments)
endfunction()

function(vmkit_sweep_add_probe)
    set(lines "")
    set(number 0)
    foreach(policy IN LISTS policies)
        string(APPEND lines "#line 1 \"policy-${number}\"\nusing policy_${number} = named<${policy}>;\n")
        string(APPEND arguments "\n--policy=${policy}")
        math(EXPR number "${number} + 1")
    endforeach()
    file(CONFIGURE OUTPUT "${folder}/sources/policies.cpp" @ONLY CONTENT [[
@includes@
namespace vmkit_cell {
using namespace vmkit;
template <class...> struct named;
@lines@}
]])
    add_library(${name}_policies OBJECT EXCLUDE_FROM_ALL "${folder}/sources/policies.cpp")
    # Not vmkit::precompiled, which would be built first.
    target_link_libraries(${name}_policies PRIVATE vmkit::vmkit ${LIBRARIES})
    target_compile_definitions(${name}_policies PRIVATE VMKIT_SEPARATE_COMPILATION)
    return(PROPAGATE arguments)
endfunction()

# The target is named after its policies, so that adding a cell to a sweep rebuilds no other.
function(vmkit_sweep_add_cell label)
    list(JOIN ARGN ", " composition)
    string(SHA1 hash "${composition}")
    string(SUBSTRING "${hash}" 0 8 hash)
    set(target ${name}_${hash})
    if(NOT TARGET ${target})
        file(CONFIGURE OUTPUT "${folder}/sources/${hash}.cpp" @ONLY CONTENT [[
@includes@
namespace vmkit_cell {
using namespace vmkit;
using composed_vm = vmkit::vm<@composition@>;
}

VMKIT_EXPORT_JVM(vmkit_cell::composed_vm)
]])
        vmkit_add_jvm(${target} "${folder}/sources/${hash}.cpp")
        set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)  # Its source never changes.
        target_link_libraries(${target} PRIVATE ${LIBRARIES})
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON VMKIT_NO_JMODS ON)
        add_dependencies(${name}_cells ${target})
    endif()
    string(APPEND arguments "\n--cell=${target}=${label}")
    return(PROPAGATE arguments)
endfunction()
