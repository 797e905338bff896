#include <catch2/catch.hpp>

#include <vmkit/jdk/jni/exported_vms.hpp>

TEST_CASE("a composition is named as it was spelt") {
    using names = std::vector<std::string_view>;
    const auto names_in = [](std::string_view spelling) { return vmkit::jdk::exported_vms{{}, spelling}.names(); };
    CHECK(names_in("fast") == names{"fast"});
    CHECK(names_in("fast , mine::smooth,last") == names{"fast", "mine::smooth", "last"});
    CHECK(names_in("vm<a<b, c>>, vm<mixed<1 << 4, (8 >> 1)>>, last") ==
          names{"vm<a<b, c>>", "vm<mixed<1 << 4, (8 >> 1)>>", "last"});
}
