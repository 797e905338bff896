// expect: Java takes a whole number here

#include <vmkit/embed/methods.hpp>

int wrong(const vmkit::embed::static_method_ref<int(int)>& abs) { return abs(2.5); }
