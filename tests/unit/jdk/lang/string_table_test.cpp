#include <catch2/catch.hpp>

#include <vmkit/jdk/lang/string_table.hpp>

using namespace vmkit;

namespace {

// The table never looks inside a string, so an address can stand for one: its low bits are the text.
constexpr address_range young{0x1000'0000, 0x2000'0000};
constexpr address old_start = 0x4000'0000;

object* string_at(address space, std::uint32_t text) { return pointer_at<object>(space + text * 8); }
std::uint32_t text_in(const object* string) { return (address_of(string) & 0x0FFF'FFFF) / 8; }
std::uint32_t colliding_hash(std::uint32_t text) { return text / 4 * 0x9E3779B1U; }

struct test_table : jdk::string_table {
    object* intern(object* string) {
        const auto is_equal = [&](const object* entry) { return text_in(entry) == text_in(string); };
        return find_or_add(colliding_hash(text_in(string)), is_equal, string);
    }
    object* look_up(std::uint32_t text) const {
        return find(colliding_hash(text), [&](const object* entry) { return text_in(entry) == text; });
    }
    void fill(std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t text = first; text != end; ++text) intern(string_at(young.begin, text));
    }
    /// Returns how many strings the sweep asked about.
    std::size_t promote_all() {
        std::size_t asked = 0;
        sweep(root_scope::young, young, [&](object* string) {
            ++asked;
            return string_at(old_start, text_in(string));
        });
        return asked;
    }
};

}  // namespace

TEST_CASE("interning keeps the first of equal strings") {
    test_table table;
    CHECK(table.look_up(7) == nullptr);
    CHECK(table.intern(string_at(young.begin, 7)) == string_at(young.begin, 7));
    CHECK(table.intern(string_at(old_start, 7)) == string_at(young.begin, 7));
    CHECK(table.size() == 1);
}

TEST_CASE("a young sweep visits only young strings, even after the table has grown") {
    test_table table;
    table.fill(0, 1000);
    CHECK(table.promote_all() == 1000);
    table.fill(1000, 20000);
    table.sweep(root_scope::young, young, [](object* string) { return string; });
    CHECK(table.promote_all() == 19000);
    CHECK(table.promote_all() == 0);
    for (std::uint32_t text = 0; text < 20000; text += 97) CHECK(table.look_up(text) == string_at(old_start, text));
}

TEST_CASE("dead strings leave the table without hiding those that collided with them") {
    const root_scope scope = GENERATE(root_scope::young, root_scope::everything);
    test_table table;
    table.fill(0, 100);
    table.sweep(scope, young, [](object* string) { return text_in(string) % 2 == 1 ? string : nullptr; });
    CHECK(table.size() == 50);
    for (std::uint32_t text = 0; text != 100; ++text) CHECK((table.look_up(text) != nullptr) == (text % 2 == 1));
    CHECK(table.promote_all() == 50);
}

TEST_CASE("the table's size follows its live strings") {
    test_table table;
    const std::size_t least = table.capacity();
    const auto all_die = [](object*) -> object* { return nullptr; };
    for (std::uint32_t round = 0; round != 100; ++round) {
        table.fill(round * 200, round * 200 + 200);
        table.sweep(root_scope::young, young, all_die);
    }
    CHECK(table.capacity() == least);

    table.fill(0, 50000);
    table.sweep(root_scope::everything, young, all_die);
    CHECK(table.capacity() == least);
}
