#include <algorithm>
#include <memory>
#include <stdexcept>

#include <catch2/catch.hpp>

#include "made_loader.hpp"

namespace loading_tests {

namespace {

/// Has every text file, whose content is its path. It fails for a class called Broken.
struct echo {
    std::shared_ptr<int> token{};

    static std::string name() { return "echo"; }
    std::optional<bytes> read(std::string_view path) const {
        if (path == "Broken.class") throw std::runtime_error{"the line is down"};
        if (!path.ends_with(".txt")) return std::nullopt;
        return bytes(path.begin(), path.end());
    }
};

bytes shout(std::string_view, bytes content) {
    constexpr std::string_view quiet = "quiet";
    const auto found = std::search(content.begin(), content.end(), quiet.begin(), quiet.end());
    if (found != content.end()) std::copy_n("SHOUT", quiet.size(), found);
    return content;
}

}  // namespace

TEST_CASE("every kind of source gives classes, services and resources that open") {
    const std::vector<memory::file> files{class_named("p/Café"),
                                          {"p/a é#?.txt", "text"},
                                          {"p/neighbour.txt", "next door"},
                                          {"META-INF/services/java.lang.Cloneable", "p.Café\r\n"}};
    const scratch_folder folder;
    const std::string jar_path = write_jar(folder, "a b", files);
    std::ifstream jar_file{jar_path, std::ios::binary};
    const jar_image image{"image", {std::istreambuf_iterator<char>{jar_file}, {}}};
    memory in_memory;
    for (const memory::file& each : files) in_memory.add(each);

    const auto check = [](const made_loader& asked) {
        CHECK(asked("definer", "p.Café") == "child");
        CHECK(asked("services", "java.lang.Cloneable") == "[p.Café]");
        CHECK(asked("text", "p/a é#?.txt") == "text");
        CHECK(asked("reparsed", "p/a é#?.txt") == "text");
        CHECK(asked("neighbour", "p/a é#?.txt") == "next door");
        CHECK(asked("headers", "p/neighbour.txt") == "9 text/plain");
        CHECK(asked("text", "p/absent.txt") == "null");
    };
    check(made_loader{parent_first{in_memory}});
    check(made_loader{parent_first{directory{folder.path() + "/a b"}}});
    check(made_loader{parent_first{jar{jar_path}}});
    check(made_loader{parent_first{image}});
}

TEST_CASE("a manifest in memory describes its packages") {
    const made_loader asked{parent_first{memory{class_named("p/A"), manifest("Implementation-Version: 7")}}};
    CHECK(asked("version", "p.A") == "7");
}

TEST_CASE("a filter hides classes and resources") {
    const scratch_folder folder;
    const jar whole{write_jar(folder, "a", {class_named("In"), class_named("Out"), {"Out.txt", "x"}})};
    const made_loader asked{
        parent_first{filtered{whole, [](std::string_view path) { return !path.starts_with("Out"); }}}};
    CHECK(asked("definer", "In") == "child");
    CHECK(asked("definer", "Out") == missing("Out"));
    CHECK(asked("text", "Out.txt") == "null");
    CHECK(asked("texts", "Out.txt") == "[]");
}

TEST_CASE("a transform changes classes and resources, and keeps their jar's manifest") {
    const scratch_folder folder;
    write_jar(folder, "next", {{"r", "quiet too"}});
    const std::string path = write_jar(
        folder, "a",
        {class_named("p/A", "quiet"), {"r", "quiet"}, manifest("Implementation-Version: 7\r\nClass-Path: next.jar")});
    const made_loader asked{parent_first{transformed{jar{path}, shout}}};
    CHECK(asked("fields", "p.A") == "[SHOUT]");
    CHECK(asked("version", "p.A") == "7");
    CHECK(asked("origin", "p.A") == path);
    CHECK(asked("reparsed", "r") == "SHOUT");
    CHECK(asked("texts", "r") == "[SHOUT, SHOUT too]");
    CHECK(asked("scan", "p/") == "[p/, p/A.class]");
}

TEST_CASE("wrappers nest, the innermost first") {
    const auto to_quiet = [](std::string_view, const bytes&) { return bytes{'q', 'u', 'i', 'e', 't'}; };
    const auto not_a = [](std::string_view path) { return path != "a.txt"; };
    const auto not_b = [](std::string_view path) { return path != "b.txt"; };
    const made_loader asked{
        parent_first{filtered{transformed{filtered{transformed{echo{}, to_quiet}, not_a}, shout}, not_b}}};
    CHECK(asked("text", "a.txt") == "null");
    CHECK(asked("text", "b.txt") == "null");
    CHECK(asked("text", "c.txt") == "SHOUT");
}

TEST_CASE("a source that fails is named, and no other class stands in") {
    const made_loader parent{parent_first{memory{class_named("Broken")}}, "parent"};
    CHECK(made_loader{child_first{echo{}}, "child", &parent}("definer", "Broken") ==
          "java.io.UncheckedIOException: Cannot read Broken.class from echo: the line is down");
}

TEST_CASE("a source is not asked for a path that leads out of it") {
    const made_loader asked{parent_first{echo{}}};
    CHECK(asked("text", "a/b..c.txt") == "a/b..c.txt");
    for (const char* path : {"../a.txt", "a/../../b.txt", "/a.txt"}) CHECK(asked("text", path) == "null");
}

TEST_CASE("a source is destroyed when its loader is closed, or collected") {
    auto token = std::make_shared<int>();
    const std::weak_ptr<int> watched = token;
    auto asked = std::make_unique<made_loader>(parent_first{echo{std::move(token)}, memory{class_named("A")}});
    CHECK((*asked)("definer", "A") == "child");
    ask_probe("collect", nullptr, "");
    REQUIRE_FALSE(watched.expired());

    SECTION("closed") {
        CHECK((*asked)("afterClosing", "a.txt") == "closed, and finds null");
        CHECK((*asked)("definer", "java.util.BitSet") == "boot");
    }
    SECTION("collected") {
        asked.reset();
        for (int tries = 0; tries < 500 && !watched.expired(); ++tries) ask_probe("collect", nullptr, "");
    }
    CHECK(watched.expired());
}

}  // namespace loading_tests
