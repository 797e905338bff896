#include <catch2/catch.hpp>

#include <vmkit/jdk/invoke/polymorphic.hpp>

using vmkit::jdk::erased_descriptor;

TEST_CASE("erasure leaves the types of lambda forms") {
    CHECK(erased_descriptor("()V") == "()V");
    CHECK(erased_descriptor("(ZBCSIJFD)Z") == "(IIIIIJFD)I");
    CHECK(erased_descriptor("([JLp/Odd)Name;)[[Lp/C;") == "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;");
}
