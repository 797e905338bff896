# Whole VMs with other collectors and layouts than the default's. The Java tests and the workloads run on them.

set(semispace "vmkit::gc::semispace")
set(mark_compact "vmkit::gc::mark_compact")
set(immix "vmkit::gc::immix")
set(generational "vmkit::gc::generational<>")
set(generational_immix "vmkit::gc::generational<vmkit::gc::immix, vmkit::gc::remembered_set>")
set(mark_sweep "example::mark_sweep")
set(plain_cards "vmkit::gc::generational<vmkit::gc::mark_compact, example::plain_cards>")

# Each VM takes a while to compile, so the tests use each collector once. The target heap_jvms builds every pair.
set(tested semispace-wide mark_compact-compressed immix-compact generational_immix-compressed mark_sweep-compact
    plain_cards-wide generational-tiny)
add_custom_target(heap_jvms)

# The same VMs run Java on the other dispatch policies, each with both widths of reference.
foreach(name IN ITEMS semispace-wide immix-compact)
    set(dispatch_of_${name} ", vmkit::dispatch::switch_loop")
endforeach()
foreach(name IN ITEMS plain_cards-wide mark_compact-compressed)
    set(dispatch_of_${name} ", vmkit::dispatch::threaded")
endforeach()

# And on each pair of a loading and a linking policy.
set(classes_of_semispace-wide ", vmkit::linking::eager")
set(classes_of_mark_compact-compressed ", vmkit::loading::parent_first<>")
set(classes_of_mark_sweep-compact ", vmkit::loading::parent_first<>, vmkit::linking::eager")
set(classes_of_immix-compact ", vmkit::loading::child_first<>")
set(classes_of_generational_immix-compressed ", vmkit::loading::child_first<>, vmkit::linking::eager")

# One has the plain instructions. Each dispatch policy runs fused ones, which takes a late first tier.
set(instructions_of_semispace-wide ", vmkit::instructions::plain")
foreach(name IN ITEMS immix-compact mark_compact-compressed generational_immix-compressed)
    set(instructions_of_${name} ", vmkit::tiering::mixed<1000>")
endforeach()

# Two have the other locking policy, and one of those inlines nothing.
set(others_of_generational-tiny ", vmkit::locking::table")
set(others_of_plain_cards-wide ", vmkit::locking::table, vmkit::inlining::off")

foreach(collector IN ITEMS semispace mark_compact immix generational generational_immix mark_sweep plain_cards)
    foreach(layout IN ITEMS wide compressed compact tiny)
        set(name ${collector}-${layout})
        set(policies "${${collector}}, vmkit::layout::${layout}${dispatch_of_${name}}${classes_of_${name}}")
        string(APPEND policies "${instructions_of_${name}}${others_of_${name}}")
        configure_file(jvm.cpp.in ${name}.cpp)
        vmkit_add_jvm(${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
        target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/examples")
        add_dependencies(heap_jvms ${name})
        if(NOT name IN_LIST tested)
            set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
        endif()
    endforeach()
endforeach()

foreach(name IN LISTS tested)
    set(folder "${CMAKE_BINARY_DIR}/jvms/${name}")
    add_test(NAME heap/${name} COMMAND java_tests "memory/*,hot/*,jni/*,threads/*" -c chosen --warn NoTests)
    set_tests_properties(heap/${name} PROPERTIES LABELS heap ENVIRONMENT "VMKIT_CHOSEN=${name}")
    add_test(NAME workloads/${name} COMMAND "${PROJECT_SOURCE_DIR}/benchmarks/run" check --vm "'${folder}/java'" javac h2)
    set_tests_properties(workloads/${name} PROPERTIES LABELS workloads)
endforeach()

vmkit_add_jvm(no_barrier no_barrier.cpp)
vmkit_add_jvm(counting_paths counting_paths.cpp)
vmkit_add_jvm(stale_locks stale_locks.cpp)
vmkit_add_jvm(watched_paths watched_paths.cpp)

add_custom_target(heap_test_classes ALL)
vmkit_compile_java(heap_test_classes classes OPTIONS -XDstringConcat=inline -XDignore.symbol.file
    --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
    SOURCES Leak.java NoNativeMemory.java Origins.java Stores.java ThrowAwayLoaders.java
    "${PROJECT_SOURCE_DIR}/benchmarks/heap/Trees.java")

# Passes if what the VM prints matches `expected`, however it ends.
function(add_output_test name expected jvm)
    add_test(NAME heap/${name}
        COMMAND sh -c "ulimit -c 0; \"$@\"; echo exit $?" sh "${CMAKE_BINARY_DIR}/jvms/${jvm}/java" -cp classes ${ARGN})
    set_tests_properties(heap/${name} PROPERTIES LABELS heap PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

add_output_test(missed-barrier "missed barrier: offset [0-9]+ of the [^ ]+ at 0x[0-9a-f]+ holds the .*exit 134"
    no_barrier -XX:+VerifyHeap -Xmn1m Trees 4 20)
add_output_test(stale-lock-path "each lock reads C[+][+] state that has changed.*exit 134" stale_locks -Xmn1m Stores)
foreach(level IN ITEMS 0 1 4)
    add_output_test(counting-at-level-${level}
        "1998976\nmillions: 2 loads, 2 overwrites, 2 stores, 2 allocations\nexit 0"
        counting_paths -XX:TieredStopAtLevel=${level} -Xbatch -XX:+VerifyHeap Stores)
    string(JOIN "\n" origins "^1000000" "line 13: 100000 instances" "line 14: 100000 arrays" "line 15: 300000 arrays"
        "line 16: 250000 arrays" "java.lang.Long::valueOf: 100000 instances" "line 22: (1|[0-9]+) instances"
        ".*2 million weak loads" "exit 0")
    add_output_test(origins-at-level-${level} "${origins}" watched_paths -XX:TieredStopAtLevel=${level} -Xbatch -Xmx32m
        --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED Origins)
endforeach()
add_output_test(log "\\[gc,age\\] GC\\(0\\) - age 1: [0-9]+ bytes.*GC\\(0\\) Pause Young .*Pause Full .*exit 0"
    default -Xlog:gc -Xlog:gc+age -Xmn1m Trees 12 20)
add_output_test(prompt-failure "Last Resort.*recovered.*exit 0" baseline -Xmx20m -Xlog:gc Leak)
set_tests_properties(heap/prompt-failure PROPERTIES FAIL_REGULAR_EXPRESSION "Last Resort.*Last Resort")
# Optimised code deoptimises when it is refused, and the interpreter is refused once more.
add_output_test(prompt-failure-optimized "Last Resort.*recovered.*exit 0" default -Xbatch -Xmx8m -Xlog:gc Leak)
set_tests_properties(heap/prompt-failure-optimized PROPERTIES
    FAIL_REGULAR_EXPRESSION "Last Resort.*Last Resort.*Last Resort")
add_output_test(too-large "use layout::wide.*exit 1" baseline -Xmx40g Trees 1 1)
add_test(NAME heap/address-limit
    COMMAND sh -c "ulimit -v 6000000 && exec \"$0\" -cp classes Trees 1 1" "${CMAKE_BINARY_DIR}/jvms/default/java")
add_test(NAME heap/data-limit
    COMMAND sh -c "ulimit -d 3000000 && exec \"$0\" -cp classes Trees 1 1" "${CMAKE_BINARY_DIR}/jvms/default/java")
add_test(NAME heap/no-native-memory
    COMMAND sh -c "ulimit -v 3000000 && exec \"$0\" -Xmx200m -cp classes NoNativeMemory"
    "${CMAKE_BINARY_DIR}/jvms/default/java")
set_tests_properties(heap/address-limit heap/data-limit heap/no-native-memory PROPERTIES LABELS heap)
add_output_test(wide "long-lived\nexit 0" semispace-wide -Xmx40g Trees 1 1)
# Eden's size follows the clock unless it is fixed, and one late step of it would look like a leak.
add_output_test(throw-away-loaders "resident memory is flat\nexit 0"
    default -XX:MaxMetaspaceSize=32m -Xmn8m ThrowAwayLoaders)
