include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Nothing compiled is installed: a project that uses the package builds vmkit::precompiled with its own compiler.
set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/vmkit")
set(benchmarks_dir "${CMAKE_INSTALL_DATADIR}/vmkit/benchmarks")
configure_package_config_file(cmake/vmkit-config.cmake.in vmkit-config.cmake
    INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR benchmarks_dir)
write_basic_package_version_file(vmkit-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/vmkit TYPE INCLUDE)
install(DIRECTORY cmake/package/ DESTINATION "${package_dir}")
install(PROGRAMS benchmarks/vmkit-sweep DESTINATION "${benchmarks_dir}")
install(DIRECTORY benchmarks/sweep benchmarks/workloads benchmarks/kernels DESTINATION "${benchmarks_dir}"
    PATTERN __pycache__ EXCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/vmkit-config.cmake" "${PROJECT_BINARY_DIR}/vmkit-config-version.cmake"
    DESTINATION "${package_dir}")
