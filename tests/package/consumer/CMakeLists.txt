cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(VMKIT_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(vmkit GIT_REPOSITORY "${VMKIT_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(vmkit)
else()
    find_package(vmkit REQUIRED)
endif()

vmkit_add_jvm(mine mine.cpp)

target_compile_options(vmkit_units PRIVATE -O0)  # Only to keep the test short.
