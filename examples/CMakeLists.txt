# jvms/NAME.cpp, with any sources in jvms/NAME/, becomes <build>/jvms/NAME/{libjvm.so,java}.
add_custom_target(jvms)
file(GLOB jvm_sources CONFIGURE_DEPENDS jvms/*.cpp)
foreach(source IN LISTS jvm_sources)
    cmake_path(GET source STEM name)
    file(GLOB more_sources CONFIGURE_DEPENDS jvms/${name}/*.cpp)
    vmkit_add_jvm(${name} "${source}" ${more_sources})
    add_dependencies(jvms ${name})
endforeach()

# All Java sources here, but for those of plug-ins, go into one jar.
set(jar "${CMAKE_CURRENT_BINARY_DIR}/examples.jar")
add_custom_target(examples_jar)
file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS *.java)
list(FILTER java_sources EXCLUDE REGEX "/plugins/[^/]+/[^/]+$")
list(FILTER java_sources EXCLUDE REGEX "/expression/runtime/[^/]*$")
vmkit_compile_java(examples_jar classes SOURCES ${java_sources} JAR "${jar}")

# NAME.cpp becomes <build>/bin/NAME, and finds that jar at VMKIT_EXAMPLES_JAR.
add_custom_target(examples)
file(GLOB program_sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS program_sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} "${source}")
    target_link_libraries(example_${name} PRIVATE vmkit::precompiled)
    target_compile_definitions(example_${name} PRIVATE "VMKIT_EXAMPLES_JAR=\"${jar}\"")
    set_target_properties(example_${name} PROPERTIES
        OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    add_dependencies(example_${name} examples_jar)
    add_dependencies(examples example_${name})
endforeach()
vmkit_embed_jar(example_single_executable examples "${jar}")

# plugins/NAME/ becomes <build>/bin/NAME.jar, for plugin_host.
foreach(name IN ITEMS shout mirror)
    vmkit_compile_java(example_plugin_host ${name} SOURCES plugins/${name}/Filter.java
        JAR "${PROJECT_BINARY_DIR}/bin/${name}.jar")
endforeach()

add_subdirectory(expression)
add_subdirectory(papers)
