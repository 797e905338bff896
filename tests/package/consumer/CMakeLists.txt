cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(VMKIT_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(vmkit GIT_REPOSITORY "${VMKIT_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(vmkit)
else()
    find_package(vmkit REQUIRED)
    # A project of its own, built here to share vmkit::precompiled.
    add_subdirectory(../examples/policies policies)
    target_compile_options(all_my_own PRIVATE -O0)  # Only to keep the test short.
endif()

vmkit_add_jvm(mine mine.cpp)

vmkit_add_sweep(tiny
    HEADERS impatient.hpp
    WITH gc::generational<gc::immix, gc::remembered_set>
    VARY impatient gc::semispace
    METHOD Sums.squares 100 "it's; é"
    CLASS_PATH Sums.java
    REPEAT 2 WARM_UP 0.01 MAX_WARM_UP 0.1 MEASURE 0.01)
vmkit_add_sweep(misspelt VARY dispatch::thredded layout::wide METHOD java.lang.Math.abs -1)

# Only to keep the test short.
target_compile_options(vmkit_units PRIVATE -O0)
set_target_properties(vmkit_units PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
