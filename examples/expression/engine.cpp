#include <expression/code_space.hpp>
#include <expression/engine.hpp>
#include <expression/syntax/parser.hpp>

namespace expr {

namespace {

loader_ref or_system_loader(const embed::jvm& vm, const loader_ref& loader) {
    return loader ? loader : vm.find_class("java.lang.ClassLoader").call<loader_ref>("getSystemClassLoader");
}

}  // namespace

engine::engine(embed::jvm& vm, const options& settings, const loader_ref& loader)
    : java_{std::make_shared<const library>(vm, or_system_loader(vm, loader), settings)},
      code_space_{std::make_shared<code_space>(*java_)} {}

expression engine::parse(std::string_view source) const { return make(source, parse_expression); }

expression engine::parse_template(std::string_view source) const { return make(source, expr::parse_template); }

expression engine::make(std::string_view source, phrase (*grammar)(const lexer&, const permissions&)) const {
    const lexer tokens{source};
    java_->vm().to_java(source);  // Refuses what is not UTF-8, by its offset in the whole.
    node_ptr tree = build_tree(grammar(tokens, java_->allowed()), tokens, *java_, functions_);
    return {std::make_shared<const program>(java_, std::move(tree)), code_space_};
}

variable_map engine::variables(std::initializer_list<std::pair<std::string_view, value>> named) const {
    const embed::class_ref hash_map = java_->vm().find_class("java.util.HashMap");
    const auto put = hash_map.method<value(value, value)>("put");
    const embed::ref<> map = hash_map.constructor<>()();
    for (const auto& [name, given] : named) put(map, java_->string(name), given);
    return map;
}

}  // namespace expr
