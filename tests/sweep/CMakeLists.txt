vmkit_sweep_find_python(python)
file(GLOB tests CONFIGURE_DEPENDS *_test.py)
foreach(test IN LISTS tests)
    cmake_path(GET test STEM module)
    string(REPLACE "_test" "" name "sweep/${module}")
    add_test(NAME ${name} COMMAND "${python}" -B -m unittest ${module} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES
        LABELS sweep
        ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/benchmarks;LC_ALL=C.UTF-8"
        ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${VMKIT_JAVA_HOME}/bin")
endforeach()
