#include <catch2/catch.hpp>
#include <random>
#include <set>
#include <string>
#include <vector>
#include <vmkit/runtime/classes/definition/field_packing.hpp>

using namespace vmkit;
using classes::field_space;

namespace {

struct packed_class {
    field_space space;
    std::vector<std::uint32_t> offsets;
};

/// `letters` has the first letter of each field's descriptor.
packed_class pack(const field_space& inherited, std::string_view letters, bool ends_in_reference = false,
                  std::uint32_t reference_size = 4) {
    std::vector<field> fields(letters.size());
    std::vector<field*> pointers;
    for (std::size_t index = 0; index < letters.size(); ++index) {
        fields[index].type = classfile::basic_type_of(letters[index]);
        pointers.push_back(&fields[index]);
    }
    packed_class packed{inherited, {}};
    classes::pack_fields({"Packed", nullptr, pointers, reference_size, ends_in_reference}, packed.space);
    for (const field& each : fields) packed.offsets.push_back(each.offset);
    return packed;
}

using offsets = std::vector<std::uint32_t>;

}  // namespace

TEST_CASE("small fields fill the gap before a long") {
    CHECK(pack({.end = 12}, "JBSB").offsets == offsets{16, 14, 12, 15});
}

TEST_CASE("a subclass fills its superclass's gaps") {
    const packed_class parent = pack({.end = 12}, "J");
    const packed_class child = pack(parent.space, "I");
    CHECK(child.offsets == offsets{12});
    CHECK(child.space.object_size() == 24);
}

TEST_CASE("references go where the object is smallest, or else where they make one run with the superclass's") {
    CHECK(pack({.end = 12}, "JLLL").offsets == offsets{24, 12, 16, 20});
    CHECK(pack({.end = 8}, "LIL").offsets == offsets{12, 8, 16});
    CHECK(pack({.end = 16}, "LIL", true).offsets == offsets{16, 24, 20});
}

TEST_CASE("in any hierarchy, fields are aligned and apart, and a class's references are neighbours") {
    std::mt19937 random{3};
    for (int hierarchy = 0; hierarchy < 200; ++hierarchy) {
        const std::uint32_t header_size = 8 + 4 * (hierarchy % 3);
        const std::uint32_t reference_size = header_size == 16 ? 8 : 4;
        field_space space{.end = header_size};
        std::set<std::uint32_t> used_bytes;
        for (int depth = 0; depth < 5; ++depth) {
            std::string letters(random() % 6, ' ');
            for (char& letter : letters) letter = "BSIJL"[random() % 5];
            const packed_class packed = pack(space, letters, random() % 2 == 0, reference_size);
            space = packed.space;
            CAPTURE(hierarchy, letters);

            std::uint32_t next_reference = 0;
            for (std::size_t index = 0; index < letters.size(); ++index) {
                const std::uint32_t offset = packed.offsets[index];
                const bool is_reference = letters[index] == 'L';
                const std::size_t size =
                    is_reference ? reference_size : classfile::size_of(classfile::basic_type_of(letters[index]));
                REQUIRE((offset % size == 0 && offset >= header_size && offset + size <= space.end));
                for (std::uint32_t byte = 0; byte < size; ++byte) REQUIRE(used_bytes.insert(offset + byte).second);
                if (!is_reference) continue;
                REQUIRE((next_reference == 0 || offset == next_reference));
                next_reference = offset + reference_size;
            }
        }
    }
}
