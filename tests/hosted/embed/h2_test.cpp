#include <optional>

#include "fixtures.hpp"

namespace embed_tests {

TEST_CASE("C++ drives the H2 database", "[.alone]") {
    const auto vm = boot_vm({.class_path = {"/usr/share/java/h2.jar"}});
    const ref<"java.sql.Connection"> connection =
        vm->find_class("java.sql.DriverManager").call("getConnection", "jdbc:h2:mem:shop");
    const ref<"java.sql.Statement"> statement = connection.call("createStatement");
    statement.call("execute", "create table item (id int primary key, name varchar, price double, photo varbinary)");

    const ref<> insert = connection.call("prepareStatement", "insert into item values (?, ?, ?, ?)");
    const auto set = vm->find_class("java.sql.PreparedStatement").method<void(int, ref<>)>("setObject");
    const auto add = [&](int id, const std::string& name, std::optional<double> price) {
        set(insert, 1, id);
        set(insert, 2, name);
        set(insert, 3, price);
        insert.call("setBytes", 4, std::vector<std::uint8_t>{0, 255, static_cast<std::uint8_t>(id)});
        return insert.call<int>("executeUpdate");
    };
    for (int id = 1; id <= 1000; ++id) add(id, "item " + std::to_string(id), id / 2.0);
    CHECK(add(0, "gâteau 🍰", std::nullopt) == 1);

    const auto first_row = [&](const char* query) {
        ref<"java.sql.ResultSet"> rows = statement.call("executeQuery", query);
        REQUIRE(rows.call<bool>("next"));
        return rows;
    };
    CHECK(first_row("select sum(price) from item").call<double>("getDouble", 1) == 250'250);
    const ref<> cake = first_row("select * from item where name like 'gâ%'");
    CHECK(cake.call<std::string>("getString", "name") == "gâteau 🍰");
    CHECK_FALSE(cake.call<std::optional<double>>("getObject", "price"));
    CHECK(cake.call<std::vector<std::uint8_t>>("getBytes", "photo") == std::vector<std::uint8_t>{0, 255, 0});

    const auto duplicate = thrown_by<embed::java_error>([&] { add(7, "again", 1); });
    CHECK(duplicate.throwable().is<"java.sql.SQLIntegrityConstraintViolationException">());
    CHECK(duplicate.throwable().call<std::string>("getSQLState") == "23505");

    vm->find_class("Discounts").bind("discounted", [](double price, int percent) {
        return price * (100 - percent) / 100;
    });
    statement.call("execute", "create alias discounted for 'Discounts.discounted'");
    CHECK(first_row("select sum(discounted(price, 50)) from item").call<double>("getDouble", 1) == 125'125);
    connection.call("close");

    CHECK_THAT(message_from<embed::lookup_error>([&] { vm->find_class("org.h2.tools.Bakcup"); }),
               Contains("org.h2.tools.Backup"));
}

}  // namespace embed_tests
