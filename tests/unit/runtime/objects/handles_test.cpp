#include <set>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/runtime/objects/handles.hpp>

using namespace vmkit;

namespace {

std::size_t count_roots(auto& handles) {
    std::size_t count = 0;
    handles.visit([&](root_cell&) { ++count; });
    return count;
}

}  // namespace

TEST_CASE("local handles stay where they are until their scope ends") {
    std::vector<object> targets(1000);
    local_handles handles;
    const root_cell* const outer = handles.add(targets.data());
    const auto mark = handles.push_scope();
    std::vector<root_cell*> cells;
    for (object& target : targets) cells.push_back(handles.add(&target));

    for (std::size_t index = 0; index < cells.size(); ++index) {
        REQUIRE(*cells[index] == &targets[index]);
        REQUIRE(handles.contains(cells[index]));
    }
    CHECK(count_roots(handles) == 1001);
    handles.pop_scope(mark);
    CHECK(count_roots(handles) == 1);
    CHECK(handles.contains(outer));
    CHECK_FALSE(handles.contains(cells.front()));
}

TEST_CASE("a deleted local handle is used again, but only once and only by its own scope") {
    object target{};
    local_handles handles;
    root_cell* const first = handles.add(&target);
    handles.remove(first);
    handles.remove(first);

    const auto mark = handles.push_scope();
    root_cell* const inner = handles.add(&target);
    CHECK(inner != first);
    handles.remove(inner);
    handles.pop_scope(mark);

    CHECK(handles.add(&target) == first);
    const std::set<root_cell*> distinct{first, handles.add(&target), handles.add(&target)};
    CHECK(distinct.size() == 3);
    CHECK(count_roots(handles) == 3);
}

TEST_CASE("a removed global handle is no root") {
    object target{};
    handle_table table;
    table.add(&target);
    root_cell* const removed = table.add(&target);
    table.remove(removed);
    CHECK(count_roots(table) == 1);
    CHECK(table.add(&target) == removed);
}
