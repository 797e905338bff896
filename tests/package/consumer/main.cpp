// With greet.cpp: two files that both include the whole kit, built by one compiler command.

#include <vmkit/vm.hpp>

int greet(const vmkit::options& settings);

int main() { return greet({.class_path = {"classes"}}); }
