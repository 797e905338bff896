# NAME.hpp defines papers::NAME. The target NAME builds its JVM, and NAME_sweep measures that beside the default.
file(GLOB papers CONFIGURE_DEPENDS *.hpp)
foreach(paper IN LISTS papers)
    cmake_path(GET paper STEM name)
    file(CONFIGURE OUTPUT ${name}.cpp @ONLY CONTENT [[
#include <vmkit/vm.hpp>

#include "@paper@"

VMKIT_EXPORT_JVM(vmkit::vm<papers::@name@>)
]])
    vmkit_add_jvm(${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON VMKIT_NO_JMODS ON)

    vmkit_add_sweep(${name}_sweep HEADERS "${paper}" VARY default_policies papers::${name} WORKLOADS javac h2)
endforeach()
