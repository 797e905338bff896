#include <filesystem>
#include <fstream>

#include <catch2/catch.hpp>

#include "made_loader.hpp"

namespace loading_tests {

namespace {

std::string content_of(const std::string& path) {
    std::ifstream file{path, std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
}

int open_jar_copies() {
    int count = 0;
    for (const auto& descriptor : std::filesystem::directory_iterator{"/proc/self/fd"}) {
        std::error_code gone;
        count += std::filesystem::read_symlink(descriptor, gone).string().starts_with("/memfd:vmkit-jar");
    }
    return count;
}

}  // namespace

TEST_CASE("a jar's manifest counts: Class-Path, versions, package attributes and seals") {
    const scratch_folder folder;
    write_jar(folder, "lib/b c",
              {class_named("q/B"), class_named("p/Intruder"), {"r", "b"}, manifest("Class-Path: ../a.jar")});
    write_folder(folder, "classes", {class_named("C"), {"r", "c"}});
    const std::string path =
        write_jar(folder, "a",
                  {manifest("Class-Path: absent.jar lib/b%20c.jar classes/\r\nMulti-Release: true\r\nSealed: true\r\n"
                            "Implementation-Version: 1.2"),
                   class_named("p/A", "base"),
                   {"META-INF/versions/11/p/A.class", class_named("p/A", "eleven").content},
                   {"META-INF/versions/99/p/A.class", class_named("p/A", "future").content},
                   {"r", "a"},
                   {"META-INF/versions/11/r", "a11"}});

    const made_loader asked{parent_first{jar{path}}};
    CHECK(asked("fields", "p.A") == "[eleven]");
    CHECK(asked("version", "p.A") == "1.2");
    CHECK(asked("origin", "p.A") == path);
    CHECK(asked("origin", "q.B") == folder.path() + "/lib/b c.jar");
    CHECK(asked("origin", "C") == folder.path() + "/classes/");
    CHECK(asked("texts", "r") == "[a11, b, c]");
    CHECK(asked("definer", "p.Intruder") == "java.lang.SecurityException: sealing violation: package p is sealed");
}

TEST_CASE("a scan that closes its jar leaves the loader's open") {
    const scratch_folder folder;
    const made_loader asked{parent_first{jar{write_jar(folder, "a", {class_named("p/A")})}}};
    CHECK(asked("scan", "p/") == "[p/, p/A.class]");
    CHECK(asked("definer", "p.A") == "child");
}

TEST_CASE("a jar that is rewritten is new to a new loader, and unchanged to the old one") {
    const scratch_folder folder;
    const auto write_version = [&](const std::string& version) {
        write_jar(folder, "lib", {class_named("B", version)});
        return write_jar(folder, "a", {class_named("A", version), {"r", version}, manifest("Class-Path: lib.jar")});
    };
    const std::string path = write_version("one");
    const made_loader older{parent_first{jar{path}}};
    CHECK(older("reparsed", "r") == "one");

    SECTION("in place") {}
    SECTION("as a new file") { std::filesystem::remove(path); }
    write_version("another");
    const made_loader newer{parent_first{jar{path}}};
    CHECK(newer("reparsed", "r") == "another");
    std::filesystem::resize_file(path, 0);

    CHECK(newer("fields", "A") == "[another]");
    CHECK(newer("fields", "B") == "[another]");
    CHECK(newer("text", "r") == "another");
    CHECK(older("fields", "A") == "[one]");
    CHECK(older("fields", "B") == "[one]");
    CHECK(older("text", "r") == "one");
}

TEST_CASE("a loader lets go of its jars when it is closed or collected, or cannot be made") {
    const scratch_folder folder;
    const jar file{write_jar(folder, "a", {class_named("A"), {"r", "text"}})};
    const auto collect_copies = [] {
        for (int tries = 0; tries < 500 && open_jar_copies() != 0; ++tries) ask_probe("collect", nullptr, "");
        return open_jar_copies();
    };
    CHECK(made_loader{parent_first{file}}("definer", "A") == "child");
    REQUIRE(collect_copies() == 0);

    const made_loader asked{parent_first{file}};
    CHECK(asked("text", "r") == "text");
    CHECK(open_jar_copies() > 0);
    CHECK(asked("afterClosing", "r") == "closed, and finds null");
    CHECK(asked("definer", "A") == missing("A"));
    CHECK_NOTHROW(asked.close());
    CHECK(open_jar_copies() == 0);

    CHECK_THROWS_AS((made_loader{parent_first{file, jar{"absent.jar"}}}), source_error);
    CHECK(open_jar_copies() == 0);
}

TEST_CASE("a jar or directory that is missing or corrupt is named") {
    const scratch_folder folder;
    const std::string whole = content_of(write_jar(folder, "whole", {class_named("A")}));
    folder.write("half.jar", whole.substr(0, whole.size() / 2));
    folder.write("empty.jar", "");
    write_jar(folder, "manifest", {{"META-INF/MANIFEST.MF", "no colon\n"}});

    const auto refuses = [&](auto kind, const std::string& noun, const std::string& name, const std::string& why) {
        kind.path = folder.path() + '/' + name;
        CHECK_THROWS_WITH(made_loader{parent_first{kind}},
                          Catch::StartsWith("Cannot open the " + noun + " \"" + kind.path + "\": " + why));
    };
    refuses(jar<>{}, "jar", "absent.jar", "No such file");
    refuses(jar<>{}, "jar", "whole", "Is a directory");
    refuses(jar<>{}, "jar", "half.jar", "zip END header not found");
    refuses(jar<>{}, "jar", "empty.jar", "zip file is empty");
    refuses(jar<>{}, "jar", "manifest.jar", "invalid header field");
    refuses(directory<>{}, "directory", "absent", "No such file");
    refuses(directory<>{}, "directory", "whole.jar", "Not a directory");
    CHECK_THROWS_WITH((made_loader{parent_first{jar_image{"download", {1, 2, 3}}}}),
                      Catch::StartsWith("Cannot open the jar \"download\""));
}

TEST_CASE("a damaged class in a jar is not defined, and the jar is named") {
    const scratch_folder folder;
    const std::string path = write_jar(folder, "a", {class_named("A", "healthy")});
    std::string content = content_of(path);
    content[content.find("healthy")] = 'w';
    folder.write("a.jar", content);
    CHECK_THAT(
        made_loader{parent_first{jar{path}}}("fields", "A"),
        Catch::StartsWith("java.io.UncheckedIOException: Cannot read A.class from " + path) && Catch::Contains("CRC"));
}

}  // namespace loading_tests
