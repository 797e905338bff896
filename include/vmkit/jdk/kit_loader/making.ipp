#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <vmkit/jdk/kit_loader/kit_loader.hpp>
#include <vmkit/jdk/kit_loader/parts.hpp>

namespace vmkit::jdk {

namespace kit_loader {

inline void check_package_name(std::string_view given) {
    const std::string_view name = given.substr(0, given.size() - (given.ends_with("...") ? 3 : 0));
    const bool has_empty_part = !given.empty() && formatted(".{}.", name).find("..") != std::string::npos;
    if (!has_empty_part && name.find_first_of("/;[* ") == std::string_view::npos) return;
    throw std::invalid_argument{
        formatted("\"{}\" is no package to share: write \"com.example.api\", or \"com.example.api...\" to add the "
                  "packages below it",
                  given)};
}

inline held new_loader(scope& in, loading::loader_plan plan, delegation_rules rules, held name, held parent) {
    if (!plan.order_of) throw std::invalid_argument{"A loader's plan has no `order_of`"};
    const std::string_view class_name = rules.is_system ? system_loader_class : loader_class;
    rules.order_of = std::move(plan.order_of);
    const held places = open_places(in, std::move(plan.places), std::move(rules));

    for (const std::string_view each : {loader_class, class_name}) {
        in.call_static<bool>("java/lang/ClassLoader$ParallelLoaders.register(Ljava/lang/Class;)Z",
                             in.hold(in.initialized(each).mirror()));
    }
    const held made = in.allocate(class_name);
    in.call_exactly<void>("java/net/URLClassLoader.<init>(Ljava/lang/String;[Ljava/net/URL;Ljava/lang/ClassLoader;)V",
                          made, name, in.array("[Ljava/net/URL;", 0), parent);
    in.set(made, "ucp", places);
    return made;
}

inline held application_loader(scope& in) {
    return in.call_static("jdk/internal/loader/ClassLoaders.appClassLoader()Ljava/lang/ClassLoader;");
}

VMKIT_DECL void prepare_system_loader(thread& self) {
    registry& all = registry_of(self.vm);
    if (!all.has_system_loader) return;
    scope in{self};
    const held parent = application_loader(in);
    const held made = new_loader(in, *std::exchange(all.system_plan, {}), {.is_system = true}, {}, parent);
    in.set(made, "nameAndId", in.get(parent, "nameAndId"));
    all.system_loader = self.vm.globals->strong.add(made.get());
    in.set(parent, "ucp", in.get(made, "ucp"));
}

VMKIT_DECL void appoint_system_loader(thread& self) {
    const held made{registry_of(self.vm).system_loader};
    if (!made) return;
    scope in{self};
    const held parent = application_loader(in);
    if (in.get_static("java/lang/ClassLoader", "scl").get() != parent.get()) return;
    const java_class& holder = in.initialized("java/lang/ClassLoader");
    store_reference(self, holder.mirror(), field_named(holder, "scl").offset, made.get());
    set_field(self, self.java_thread, "contextClassLoader", made);
}

}  // namespace kit_loader

VMKIT_DECL object* make_loader(thread& self, loading::loader_plan plan, loader_setting setting) {
    using namespace kit_loader;
    scope in{self};
    held parent = in.hold(setting.parent);
    if (setting.shared_packages) {
        for (const std::string& each : *setting.shared_packages) check_package_name(each);
    }
    if (!parent)
        parent = in.call_static("jdk/internal/loader/ClassLoaders.platformClassLoader()Ljava/lang/ClassLoader;");
    const held name = setting.name.empty() ? held{} : in.string(setting.name);
    return new_loader(in, std::move(plan), {.shared_packages = std::move(setting.shared_packages)}, name, parent).get();
}

VMKIT_DECL void close_loader(thread& self, object* class_loader) {
    call_virtual(self, "java/net/URLClassLoader", "close", "()V", {class_loader});
}

VMKIT_DECL void plan_system_loader(runtime& vm, loading::loader_plan plan) {
    kit_loader::registry& all = kit_loader::registry_of(vm);
    all.system_plan = std::move(plan);
    all.has_system_loader = true;
}

}  // namespace vmkit::jdk
