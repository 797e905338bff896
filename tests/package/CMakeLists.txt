foreach(route find_package fetch_content no_cmake)
    add_test(NAME package_${route} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/use_kit" ${route})
    set_tests_properties(package_${route} PROPERTIES
        LABELS package
        COST 300  # Start early: these take longest.
        ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};JAVA_HOME=${VMKIT_JAVA_HOME};VMKIT_BUILD_DIR=${PROJECT_BINARY_DIR}")
endforeach()
