# Which of its compositions the default JVM picks, and whether it starts where its favourite addresses are taken.

add_custom_target(compose_test_classes ALL)
vmkit_compile_java(compose_test_classes classes OPTIONS -XDignore.symbol.file SOURCES References.java)

set(default_jvm "${CMAKE_BINARY_DIR}/jvms/default")
function(add_start_test name expected)
    add_test(NAME compose/${name} COMMAND sh -c "\"$@\" 2>&1; echo exit $?" sh ${ARGN})
    set_tests_properties(compose/${name} PROPERTIES LABELS compose PASS_REGULAR_EXPRESSION "${expected}")
endfunction()
function(add_flags_test name expected)
    add_start_test(${name} "${expected}" "${default_jvm}/java" ${ARGN} -cp classes References)
endfunction()

add_flags_test(first "^4 bytes\nexit 0" -Xmx20g)
add_flags_test(named "^8 bytes\nexit 0" -XX:Composition=wide)
add_flags_test(just-too-large "^8 bytes\nexit 0" -Xmx31g)
add_flags_test(huge "^8 bytes\nexit 0" -Xmx2t)
add_flags_test(named-and-too-large "too large for this layout's references.*exit 1" -XX:Composition=narrow -Xmx40g)
add_flags_test(unknown "Composition=smooth names none .* narrow, wide\n.*exit 1" -XX:Composition=smooth)

add_executable(brk_host host.cpp)
target_link_libraries(brk_host PRIVATE vmkit::dependencies)
target_link_options(brk_host PRIVATE -no-pie)
foreach(gibibytes IN ITEMS 1 4)
    add_start_test(brk-${gibibytes}g "^4 bytes\nexit 0" "$<TARGET_FILE:brk_host>" "${default_jvm}/libjvm.so" ${gibibytes})
endforeach()

# Every tier reaches metadata otherwise when that cannot lie at the lowest addresses.
add_library(crowding MODULE crowding.cpp)
target_link_libraries(crowding PRIVATE vmkit::dependencies)
target_include_directories(crowding PRIVATE "${PROJECT_SOURCE_DIR}/include")
foreach(configuration IN ITEMS xcomp immediate-deopt)
    add_test(NAME compose/crowded-${configuration}
        COMMAND java_tests "bytecode/*,exceptions/*,hot/*,invoke/*,memory/Unloading" -c ${configuration} --warn NoTests)
    set_tests_properties(compose/crowded-${configuration} PROPERTIES
        LABELS compose ENVIRONMENT "LD_PRELOAD=$<TARGET_FILE:crowding>")
endforeach()

# AddressSanitizer's shadow takes all the addresses of a narrow heap that has no base.
add_executable(sanitized_host host.cpp)
target_link_libraries(sanitized_host PRIVATE vmkit::dependencies)
add_executable(sanitized_embedding sanitized_embedding.cpp)
target_link_libraries(sanitized_embedding PRIVATE vmkit::precompiled)
foreach(target IN ITEMS sanitized_host sanitized_embedding)
    target_compile_options(${target} PRIVATE -O1 -fno-sanitize=all -fsanitize=address)
    target_link_options(${target} PRIVATE -fno-sanitize=all -fsanitize=address)
endforeach()
add_start_test(address-sanitizer-embedded "^4 bytes\nexit 0" "$<TARGET_FILE:sanitized_embedding>")
add_start_test(address-sanitizer "^8 bytes\nexit 0" "$<TARGET_FILE:sanitized_host>" "${default_jvm}/libjvm.so" 0)

# The processor has AVX2, but not all that usually comes with it. Deoptimisation has the code cache's space used again.
add_start_test(qemu-user "4 bytes\nexit 0" qemu-x86_64 -cpu Haswell,-abm,-pclmulqdq
    "${VMKIT_JAVA_HOME}/bin/java" "-XXaltjvm=${default_jvm}" -Xmx64m -Xmn1m -Xbatch -XX:+StressDeopt -cp classes References)
