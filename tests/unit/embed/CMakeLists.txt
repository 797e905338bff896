vmkit_compile_java(unit_embed classes SOURCES Guest.java MACRO VMKIT_GUEST_CLASSES)

if(NOT TARGET example_embed)
    return()
endif()

# Passes if what `program` prints matches `expected`, however it ends.
function(add_embedding_test program expected)
    add_test(NAME embed/${program} COMMAND sh -c "\"$0\"; echo exit $?" $<TARGET_FILE:${program}>)
    set_tests_properties(embed/${program} PROPERTIES LABELS unit PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

add_embedding_test(example_embed "^vmkit::vm<dispatch::.*@@@@.*\nDrawn by Java 17 on vmkit.\nexit 0")

# The example again, linked with only one of the two flags that an embedding program needs.
set(without_soname -rdynamic)
set(without_rdynamic LINKER:-soname=libjvm.so)
foreach(program IN ITEMS without_soname without_rdynamic)
    add_executable(${program} $<TARGET_OBJECTS:example_embed>)
    target_link_options(${program} PRIVATE ${${program}})
    target_link_libraries(${program} PRIVATE
        "$<LINK_LIBRARY:WHOLE_ARCHIVE,$<TARGET_FILE:vmkit_units>>" vmkit::dependencies)
    add_dependencies(${program} vmkit_units)
    add_dependencies(test_programs ${program})
    add_embedding_test(${program} "Link it with -Wl,-soname,libjvm.so -rdynamic.*\nexit 1")
endforeach()
