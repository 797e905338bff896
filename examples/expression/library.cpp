#include <stdexcept>

#include <expression/library.hpp>

namespace expr {

namespace {

loader_ref runtime_loader(const embed::jvm& vm, const loader_ref& parent) {
    loader_ref loader = embed::new_loader(vm, parent);
    for (const std::span<const std::uint8_t> file : runtime_class_files()) embed::define_class(loader, file);
    return loader;
}

}  // namespace

library::library(embed::jvm& vm, const loader_ref& parent, const options& settings)
    : vm_{vm}, settings_{settings}, loader_{runtime_loader(vm, parent)} {}

member_ref library::method(const type_ref& owner, std::string_view name, std::string_view descriptor_start) const {
    std::vector<member_ref> found = member_ref::methods(owner, name);
    std::erase_if(found, [&](const member_ref& each) { return !each.descriptor().starts_with(descriptor_start); });
    if (found.size() != 1) {
        throw std::logic_error{formatted("{} has {} methods {}{}", owner.name(), found.size(), name, descriptor_start)};
    }
    return found.front();
}

bool library::can_name(const type_ref& type) const { return can_name_({type.as_class().mirror()}).as<bool>(); }

void library::screen(const type_ref& type) const {
    if (!allowed().reflection && type) screen_type_({type.as_class().mirror()});
}

void library::throw_through_java(const evaluation_error& error) const {
    const embed::ref<> thrown =
        runtime_type("EvaluationException").as_class().construct(static_cast<int>(error.kind()), error.what());
    const embed::entry inside{vm_.state()};
    throw embed::java_error{inside, thrown.get(inside)};
}

void library::rethrow_from_java(const embed::java_error& thrown) {
    if (thrown.class_name() != "vmkit.expression.EvaluationException") throw;
    throw evaluation_error{static_cast<failure>(thrown.throwable().call<int>("kind")), thrown.message()};
}

}  // namespace expr
