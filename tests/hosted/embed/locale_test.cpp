#include <clocale>
#include <cstdlib>
#include <filesystem>

#include "../../unit/scratch_folder.hpp"
#include "fixtures.hpp"

namespace embed_tests {
namespace {

std::shared_ptr<embed::jvm> boot_with_accents(const std::filesystem::path& parent, const char* locale) {
    const std::filesystem::path classes = parent / "clés à moi";
    std::filesystem::copy(VMKIT_TEST_CLASSES, classes);
    ::setenv("LC_ALL", locale, 1);
    return boot_default_vm({.class_path = {classes.string()}});
}

}  // namespace

TEST_CASE("Java takes the locale of the environment and the host keeps its own", "[.alone]") {
    const scratch_folder scratch;
    const auto vm = boot_with_accents(scratch.path(), "C.UTF-8");
    CHECK(std::setlocale(LC_ALL, nullptr) == std::string{"C"});
    CHECK(vm->find_class("Subject").call<long>("twice", 2) == 4);
}

TEST_CASE("a class path that the locale cannot spell is named", "[.alone]") {
    const scratch_folder scratch;
    const auto vm = boot_with_accents(scratch.path(), "C");
    CHECK_THROWS_WITH(vm->find_class("Subject"), Contains("clés à moi\" in this locale"));
}

}  // namespace embed_tests
