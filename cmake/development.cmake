# Settings for working on vmkit itself. A project that uses the kit gets none of them.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow)

set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)  # Here it is the headers that change, and ccache would decline them.
find_program(VMKIT_CCACHE ccache)
if(VMKIT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base directory ccache hashes relative paths, so checkouts in different folders share their objects.
    set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_DEPEND=1 "${VMKIT_CCACHE}")
endif()
