# Java programs whose behaviour on vmkit is compared with HotSpot's. See README.md.

file(GLOB programs CONFIGURE_DEPENDS programs/*/*.java)
file(GLOB helpers CONFIGURE_DEPENDS support/*.java launcher/*.java generator/*.java)

# Only invoke/ concatenates through invokedynamic, so that a fault in method handles does not fail every program.
file(GLOB with_indy_concat programs/invoke/*.java)
set(with_plain_concat ${programs} ${helpers})
list(REMOVE_ITEM with_plain_concat ${with_indy_concat})
set(options -g -parameters -XDignore.symbol.file --add-modules=jdk.incubator.foreign -nowarn
    --add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED
    "@${CMAKE_CURRENT_SOURCE_DIR}/support/asm.options" -cp classes)
add_custom_target(java_test_classes)
vmkit_compile_java(java_test_classes classes SOURCES ${with_plain_concat} OPTIONS ${options} -XDstringConcat=inline
    THEN ${vmkit_javac_command} ${options} -d classes ${with_indy_concat}
    DEPENDS ${with_indy_concat} support/asm.options)

add_library(jni_tests MODULE jni/arguments.cpp jni/data.cpp jni/float_modes.cpp jni/library.cpp jni/members.cpp
    jni/process.cpp jni/references.cpp jni/statics.cpp jni/threads.cpp)
add_executable(jni_host jni/host.cpp)
target_link_libraries(jni_host PRIVATE ${CMAKE_DL_LIBS})
foreach(target IN ITEMS jni_tests jni_host)
    target_include_directories(${target} SYSTEM PRIVATE "${VMKIT_JAVA_HOME}/include" "${VMKIT_JAVA_HOME}/include/linux")
    target_compile_options(${target} PRIVATE -O0)
endforeach()

file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
add_executable(java_tests ${harness})
target_compile_options(java_tests PRIVATE -O0)
target_compile_definitions(java_tests PRIVATE
    "VMKIT_JAVA_HOME=\"${VMKIT_JAVA_HOME}\""
    "VMKIT_JVMS_DIR=\"${CMAKE_BINARY_DIR}/jvms\""
    "VMKIT_JAVA_SOURCE_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}\""
    "VMKIT_JAVA_BUILD_DIR=\"${CMAKE_CURRENT_BINARY_DIR}\"")
target_link_libraries(java_tests PRIVATE Catch2::Catch2WithMain)
add_dependencies(java_tests java_test_classes jni_tests jni_host)
add_dependencies(test_programs java_tests)

if(NOT (TARGET interpreter AND TARGET baseline AND TARGET default))
    return()
endif()

foreach(topic IN ITEMS flags home launcher optimiser system)
    file(STRINGS harness/${topic}_test.cpp lines REGEX "^TEST_CASE")
    string(REGEX MATCHALL "${topic}/[a-z-]+" names "${lines}")
    list(APPEND cases ${names})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness/${topic}_test.cpp)
endforeach()
list(TRANSFORM programs REPLACE "^.*/programs/(.*)\\.java$" "\\1")
foreach(name IN LISTS programs cases ITEMS random)
    add_test(NAME java/${name} COMMAND java_tests ${name} --warn NoTests)
    set_tests_properties(java/${name} PROPERTIES LABELS java)
    if(name MATCHES "^litmus/")
        set_tests_properties(java/${name} PROPERTIES PROCESSORS 2)
    endif()
endforeach()
