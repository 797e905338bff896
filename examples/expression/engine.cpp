#include <expression/code_space.hpp>
#include <expression/engine.hpp>

namespace expr {

namespace {

loader_ref or_system_loader(const embed::jvm& vm, const loader_ref& loader) {
    return loader ? loader : vm.find_class("java.lang.ClassLoader").call<loader_ref>("getSystemClassLoader");
}

}  // namespace

engine::engine(embed::jvm& vm, const options& settings, const loader_ref& loader)
    : java_{std::make_shared<const library>(vm, or_system_loader(vm, loader), settings)},
      code_space_{std::make_shared<code_space>(*java_)} {}

expression engine::parse(std::string_view source) const {
    return {std::make_shared<const program>(java_, parse_expression(source, *java_, functions_)), code_space_};
}

expression engine::parse_template(std::string_view source) const {
    return {std::make_shared<const program>(java_, expr::parse_template(source, *java_, functions_)), code_space_};
}

variable_map engine::variables(std::initializer_list<std::pair<std::string_view, value>> named) const {
    const embed::class_ref hash_map = java_->vm().find_class("java.util.HashMap");
    const auto put = hash_map.method<value(value, value)>("put");
    const embed::ref<> map = hash_map.constructor<>()();
    for (const auto& [name, given] : named) put(map, java_->string(name), given);
    return map;
}

}  // namespace expr
