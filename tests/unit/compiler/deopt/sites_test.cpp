#include <catch2/catch.hpp>
#include <limits>
#include <map>
#include <set>

#include <vmkit/code/body.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/deopt/sites.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/frames/site_format.hpp>
#include <vmkit/support/mapping.hpp>

#include "unit/compiler/sketch.hpp"

namespace vmkit::test {
namespace {

using compiler::value_place;
using compiler::ir::frame_state;

constexpr value_place in_slot(int number) { return {value_place::kind::slot, number}; }
constexpr value_place in_register(int number) { return {value_place::kind::machine_register, number}; }

/// What sites point at, which lies below 2 GiB.
struct metadata {
    std::array<std::byte, 1024> instructions;
    code::body body;
    method outer;
    method inner;
    java_class type;
    root_cell cell;
};

class sites_fixture : public sketch {
public:
    sites_fixture() {
        for (method* const each : {&low.outer, &low.inner}) {
            each->start = low.instructions.data();
            each->body = &low.body;
        }
    }

    node& placed(value_place where, type result = type::int64) {
        node& made = parameter(result);
        places[&made] = where;
        return made;
    }

    frame_state* scope(method& running, int offset, frame_state* caller, std::initializer_list<node*> live) {
        frame_state* const made = state(live);
        *made = {&running, low.instructions.data() + offset, caller, made->values};
        return made;
    }

    std::uint32_t write(node& at, std::vector<value_place> references = {}, int result_register = 0) {
        return writer.add({at, [this](const node& asked) { return places.at(&asked); }, references, result_register});
    }

    sites::site read(std::uint32_t offset) const { return sites::site{writer.bytes().data() + offset}; }

    /// By register. `next` moves to the caller's.
    std::map<int, std::uint64_t> values_at(sites::record& next) {
        sites::reader in{next};
        next = in.link();
        std::map<int, std::uint64_t> found;
        for (auto count = in.number(); count != 0; --count) {
            const auto slot = static_cast<int>(in.signed_number());
            found[slot] = sources.read(in).found.bits();
        }
        return found;
    }

    mapping memory{sizeof(metadata), MAP_32BIT};
    metadata& low = *new (pointer_at<void>(memory.range().begin)) metadata{};
    std::map<const node*, value_place> places;
    compiler::site_writer writer{graph.arena()};

    std::array<value, 1000> stack{};
    frame& optimized = *pointer_at<frame>(address_of(&stack[990]));
    std::array<value, 32> registers{};
    sites::source_reader sources{optimized, registers.data()};
};

TEST_CASE_METHOD(sites_fixture, "a site gives back its scopes, and their values from every kind of place") {
    constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
    optimized.slot(-900) = 11;
    optimized.slot(3) = 12;
    registers[14] = 13;
    registers[17] = value::from_bits(0xDEAD'0000'000E);
    low.cell = pointer_at<object>(0x1230);
    node& held = graph.make_node(
        {.what = op::object_constant, .result = type::reference, .number = std::int64_t(address_of(&low.cell))});

    frame_state* const outer = scope(low.outer, 700, nullptr, {&placed(in_slot(-900)), &null(), &wide(least), &held});
    frame_state* const inner =
        scope(low.inner, 6, outer,
              {&placed(in_slot(3)), &placed(in_register(14)), &placed(in_register(17), type::float32), &integer(-1)});
    const sites::site site = read(write(add({.what = op::exit, .reason = deopt_reason::declined, .state = inner})));

    CHECK(site.what == sites::action::leave);
    CHECK(site.reason() == deopt_reason::declined);
    CHECK(site.objects == nullptr);
    const sites::scope callee = sites::scope::read(site.scope, low.outer);
    CHECK(callee.running == &low.inner);
    CHECK(callee.pc == inner->pc);
    const sites::scope caller = sites::scope::read(callee.caller, low.outer);
    CHECK(caller.running == &low.outer);
    CHECK(caller.pc == outer->pc);
    CHECK(caller.caller == nullptr);

    using values = std::map<int, std::uint64_t>;
    sites::record next = site.values;
    CHECK(values_at(next) == values{{-2, 12}, {-3, 13}, {-4, 14}, {-5, 0xFFFF'FFFF}});
    CHECK(values_at(next) == values{{-2, 11}, {-4, static_cast<std::uint64_t>(least)}, {-5, 0x1230}});
    CHECK(next == nullptr);
}

TEST_CASE_METHOD(sites_fixture, "a collector visits each slot with a reference once") {
    const auto slots =
        GENERATE(std::vector<int>{}, std::vector{2}, std::vector{-2, -9, -8, 4, -2}, std::vector{-500, 3});
    std::vector<value_place> references;
    for (const int slot : slots) references.push_back(in_slot(slot));
    node& at = add({.what = op::call, .result = type::reference, .state = scope(low.outer, 0, nullptr, {})});
    sites::site site = read(write(at, references));

    std::vector<int> visited;
    site.rest.for_each_slot([&](int slot) { visited.push_back(slot); });
    const std::set distinct(slots.begin(), slots.end());
    CHECK(visited == std::vector(distinct.begin(), distinct.end()));
    CHECK(site.returns_reference());
}

TEST_CASE_METHOD(sites_fixture, "a lock's site has its registers and its operand") {
    registers[6] = 77;
    node& target = placed(in_register(6), type::reference);
    node& at = add({.what = op::lock, .state = scope(low.outer, 0, nullptr, {})}, {&target});
    sites::site site = read(write(at, {in_register(6), in_register(13), in_slot(-4)}));

    CHECK(site.what == sites::action::lock);
    site.rest.for_each_slot([](int slot) { CHECK(slot == -4); });
    CHECK(site.rest.number() == (1u << 6 | 1u << 13));
    CHECK(sources.read(site.rest).found.bits() == 77);
}

TEST_CASE_METHOD(sites_fixture, "a removed object may hold itself") {
    node& removed = graph.make_node({.what = op::removed_object, .result = type::reference, .subject = &low.type});
    compiler::ir::object_state::member self{16, storage::reference, &removed};
    compiler::ir::object_state described{&removed, {&self, 1}, 2};
    const sites::site site = read(
        write(add({.what = op::exit, .state = scope(low.outer, 0, nullptr, {&removed}), .removed = {&described, 1}})));

    sites::reader in{site.objects};
    CHECK(in.link() == nullptr);
    CHECK(in.number() == 1);
    CHECK(in.number() == static_cast<unsigned>(sites::object_form::instance));
    CHECK(&in.pointee<java_class>() == &low.type);
    CHECK(in.number() == 2);
    CHECK(in.number() == 1);
    CHECK(in.number() == 16);
    CHECK(in.number() == static_cast<unsigned>(basic_type::reference));
    CHECK(sources.read(in).object == 0);
}

TEST_CASE_METHOD(sites_fixture, "sites share what is equal") {
    node& kept = placed(in_slot(-3));
    const auto site_at = [&](int offset) {
        frame_state* const outer = scope(low.outer, 40, nullptr, {&kept, &kept, &kept, &wide(1LL << 60)});
        return write(add({.what = op::exit, .state = scope(low.inner, offset, outer, {&kept})}));
    };
    const std::uint32_t first = site_at(0);
    const std::size_t size = writer.bytes().size();
    CHECK(site_at(0) == first);
    const std::uint32_t second = site_at(4);
    CHECK(second % 2 == 0);
    CHECK(read(second).values == read(first).values);
    CHECK(writer.bytes().size() - size <= 10);
}

TEST_CASE_METHOD(sites_fixture, "inlined frames that would overflow the stack's reserve end the compilation") {
    low.body.frame_size = 64 * kibibyte;
    frame_state* const outer = scope(low.outer, 0, nullptr, {});
    CHECK_NOTHROW(write(add({.what = op::exit, .state = outer})));
    CHECK_THROWS_AS(write(add({.what = op::exit, .state = scope(low.inner, 0, outer, {})})), compiler::abandoned);
}

}  // namespace
}  // namespace vmkit::test
