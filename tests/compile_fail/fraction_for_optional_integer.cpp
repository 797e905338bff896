// expect: Java takes a whole number here

#include <vmkit/embed/methods.hpp>

// The braces choose the overload that is no template.
void wrong(const vmkit::embed::static_method_ref<void(std::string, std::optional<int>)>& put) { put({}, 2.5); }
