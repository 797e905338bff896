#include <algorithm>
#include <catch2/catch.hpp>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <random>
#include <string>
#include <string_view>
#include <vector>
#include <vmkit/classfile/builder.hpp>
#include <vmkit/classfile/reader.hpp>
#include <vmkit/runtime/classes/metadata_arena.hpp>
#include <vmkit/runtime/classes/metaspace.hpp>
#include <vmkit/runtime/classes/text_table.hpp>

using namespace vmkit;

namespace {

bool is_filled_with(address_range range, char filler) {
    return std::all_of(pointer_at<char>(range.begin), pointer_at<char>(range.end),
                       [filler](char byte) { return byte == filler; });
}

void fill(address_range range, char filler) { std::memset(pointer_at<void>(range.begin), filler, range.size()); }

bool is_resident(address page) {
    unsigned char state = 0;
    REQUIRE(::mincore(pointer_at<void>(page), page_size, &state) == 0);
    return (state & 1) != 0;
}

}  // namespace

TEST_CASE("metaspace chunks are low, zeroed and apart, however they are freed and taken again") {
    metaspace space;
    std::mt19937 random{1};
    std::vector<address_range> live;
    for (int step = 0; step < 2000; ++step) {
        if (live.empty() || random() % 2 == 0) {
            const std::size_t size = 1 + random() % (3 * page_size);
            const address_range chunk = space.allocate(size);
            REQUIRE((chunk.size() >= size && chunk.end <= 2 * gibibyte));
            REQUIRE(is_filled_with(chunk, 0));
            fill(chunk, 'x');
            live.push_back(chunk);
        } else {
            std::swap(live[random() % live.size()], live.back());
            REQUIRE(is_filled_with(live.back(), 'x'));
            space.release(live.back());
            live.pop_back();
        }
    }
    for (const address_range chunk : live) space.release(chunk);
    CHECK(space.used() == 0);
    CHECK(space.allocate(metaspace::reservation).size() == metaspace::reservation);
}

TEST_CASE("a metaspace page goes back to the system with its last chunk") {
    metaspace space;
    const address_range first = space.allocate(page_size / 2);
    const address_range second = space.allocate(page_size / 2);
    fill(first, 'x');
    space.release(first);
    CHECK(is_resident(first.begin));
    space.release(second);
    CHECK_FALSE(is_resident(first.begin));
}

TEST_CASE("the metaspace's cap is hard, and a collection falls due before it") {
    metaspace space{mebibyte};
    CHECK_FALSE(space.wants_collection(mebibyte / 2));
    CHECK(space.wants_collection(mebibyte - page_size));
    const address_range all = space.allocate(mebibyte);
    CHECK_THROWS_AS(space.allocate(1), metaspace_exhausted);
    space.release(all);
    CHECK_NOTHROW(space.allocate(1));
}

TEST_CASE("exempt bytes leave the cap alone, still make a collection fall due, and go with their arena") {
    metaspace space{mebibyte, 2 * mebibyte};
    {
        metadata_arena arena{space};
        for (int step = 0; step < 30; ++step) arena.exempt(arena.make_array<char>(100'000).size());
        CHECK(space.usage().used < 100'000);
        CHECK(space.wants_collection(0));
        CHECK_THROWS_AS(arena.make_array<char>(2 * mebibyte), metaspace_exhausted);
    }
    CHECK(space.usage().used == 0);
}

TEST_CASE("classes that share a table keep each text once") {
    metaspace space;
    metadata_arena arena{space};
    classes::text_table texts;
    const auto keep = [&](std::string_view name) {
        classfile::class_builder built{name};
        built.implement("java/lang/Runnable");
        built.field(classfile::acc_static, "big", "J")
            .attribute("ConstantValue", classfile::byte_writer{}.u2(built.pool.long_value(-5)));
        const std::vector<std::uint8_t> bytes = built.build();
        std::pmr::monotonic_buffer_resource scratch;
        return texts.copy_sharing(arena, classfile::read_class(bytes, scratch));
    };
    const classfile::class_file first = keep("First");
    for (int number = 0; number < 10'000; ++number) keep(std::to_string(number));
    const classfile::class_file last = keep("Last");
    CHECK(first.name() == "First");
    CHECK(last.name() == "Last");
    CHECK(last.super_name().data() == first.super_name().data());
    CHECK(last.pool.class_name(last.interfaces[0]) == "java/lang/Runnable");
    CHECK(last.pool.long_value(last.constant_value(last.fields[0])) == -5);
}

TEST_CASE("the metaspace's threshold follows what survives") {
    metaspace space{0, mebibyte};
    const address_range survivors = space.allocate(3 * mebibyte);
    CHECK(space.wants_collection(0));
    space.adapt_threshold();
    CHECK_FALSE(space.wants_collection(mebibyte));
    space.release(survivors);
    space.adapt_threshold();
    CHECK(space.wants_collection(2 * mebibyte));
}

TEST_CASE("an arena that holds little takes little, and returns it all") {
    metaspace space;
    std::vector<std::unique_ptr<metadata_arena>> arenas;
    for (int count = 0; count < 1000; ++count) {
        CHECK(arenas.emplace_back(std::make_unique<metadata_arena>(space))->copy("a name") == "a name");
    }
    CHECK(space.used() == 1000 * kibibyte);
    arenas.clear();
    CHECK(space.used() == 0);
}

TEST_CASE("arenas that grow in turn give aligned, zeroed blocks that never overlap") {
    metaspace space;
    metadata_arena one{space};
    metadata_arena other{space};
    std::mt19937 random{2};
    std::size_t asked = 0;
    for (int step = 0; step < 4000; ++step) {
        const std::size_t size = random() % (step % 100 == 0 ? 100'000 : 500);
        const std::size_t alignment = std::size_t{1} << random() % 5;
        const address start = address_of((random() % 4 == 0 ? one : other).allocate(size, alignment));
        REQUIRE(start % alignment == 0);
        REQUIRE(is_filled_with({start, start + size}, 0));
        fill({start, start + size}, 'x');
        asked += size;
    }
    CHECK(space.used() < asked + asked / 4);
}
