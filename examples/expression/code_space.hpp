#pragma once

#include <mutex>
#include <string>

#include <expression/compiler.hpp>

namespace expr {

/// Where generated classes go. A class unloads only with its loader, so each loader gets `classes_per_loader` classes
/// and is then let go. It dies with the last of its expressions that is still in use.
class code_space {
public:
    /// Room for one class.
    struct place {
        loader_ref loader;
        std::string class_name;
    };

    explicit code_space(const library& java) : java_{java} {}

    place reserve() {
        const std::lock_guard lock{mutex_};
        if (!loader_ || reserved_ == classes_per_loader) {
            loader_ = embed::new_loader(java_.vm(), java_.loader());
            reserved_ = 0;
        }
        return {loader_, formatted("vmkit/expression/Compiled{}", reserved_++)};
    }

    embed::ref<> instantiate(const place& reserved, const generated_class& generated) const {
        const embed::class_ref defined = embed::define_class(reserved.loader, generated.bytes);
        initialize_({defined.mirror(), value::array_of(java_.object_type, generated.constants)});
        return defined.constructor<>()();
    }

private:
    const library& java_;
    const member_ref initialize_ = java_.helper("Linkage", "initialize");
    std::mutex mutex_;
    loader_ref loader_;
    unsigned reserved_ = 0;
};

}  // namespace expr
