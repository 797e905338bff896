# The program that `./dev races` runs, in the preset tsan. As one unit it compiles only what the interpreter needs.

add_executable(races_host EXCLUDE_FROM_ALL host.cpp)
target_link_libraries(races_host PRIVATE vmkit::vmkit)

# Under a sanitizer it must fail.
add_executable(sanitizer_canary EXCLUDE_FROM_ALL canary.cpp)
