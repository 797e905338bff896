# The same calls between C++ and Java, through JNI on HotSpot and through the typed interface. `run` compares them.
add_custom_target(crossing)
vmkit_compile_java(crossing classes SOURCES Crossing.java)

foreach(side IN ITEMS on_hotspot on_vmkit)
    add_executable(crossing_${side} EXCLUDE_FROM_ALL ${side}.cpp)
    target_compile_definitions(crossing_${side} PRIVATE "VMKIT_CROSSING_CLASSES=\"${CMAKE_CURRENT_BINARY_DIR}/classes\"")
    add_dependencies(crossing crossing_${side})
endforeach()

target_link_libraries(crossing_on_vmkit PRIVATE vmkit::precompiled)

target_compile_definitions(crossing_on_hotspot PRIVATE "VMKIT_JAVA_HOME=\"${VMKIT_JAVA_HOME}\"")
target_include_directories(crossing_on_hotspot SYSTEM PRIVATE "${VMKIT_JAVA_HOME}/include" "${VMKIT_JAVA_HOME}/include/linux")
target_link_libraries(crossing_on_hotspot PRIVATE ${CMAKE_DL_LIBS})
