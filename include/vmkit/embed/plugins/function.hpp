#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <vmkit/embed/plugins/state.hpp>

namespace vmkit::embed {

/// A static method of a plug-in, in whichever version is running. While a copy exists, a version that lacks the method
/// is refused. It is called as a `static_method_ref` is, by any thread, and throws stale_error after an unload.
template <class Signature>
class plugin_function;

template <class Result, class... Parameters>
class plugin_function<Result(Parameters...)> {
public:
    /// An empty one, whose calls throw null_error.
    plugin_function() = default;

    plugin_function(const std::shared_ptr<plugins::state>& owner, std::string_view class_name, std::string_view name)
        : target_{std::make_shared<target>(owner, class_name, name)} {
        const plugins::call inside{*owner};
        target_->prepare(inside.version());
        target_->switch_over();
        owner->add(target_);
    }

    explicit operator bool() const { return target_ != nullptr; }

    template <detail::argument_for<Parameters>... Arguments>
    Result operator()(Arguments&&... arguments) const {
        const plugins::call inside{owner()};
        return (*target_->current)(std::forward<Arguments>(arguments)...);
    }

    /// For arguments in braces.
    Result operator()(const detail::exact_if_number<Parameters>&... arguments) const {
        const plugins::call inside{owner()};
        return (*target_->current)(arguments...);
    }

private:
    using handle = static_method_ref<Result(Parameters...)>;

    struct target final : plugins::follower {
        target(std::shared_ptr<plugins::state> its_owner, std::string_view its_class, std::string_view its_name)
            : owner{std::move(its_owner)}, class_name{its_class}, name{its_name} {}

        class_ref prepare(const plugin_version& next) override {
            class_ref type = next.find_class(class_name);
            prepared = std::make_shared<const handle>(type.static_method<Result(Parameters...)>(name));
            return type;
        }
        std::shared_ptr<const void> in_use() const override { return current; }
        void switch_over() noexcept override { current = std::move(prepared); }

        const std::shared_ptr<plugins::state> owner;
        const std::string class_name;
        const std::string name;
        std::shared_ptr<const handle> current;
        std::shared_ptr<const handle> prepared;
    };

    plugins::state& owner() const {
        if (target_ == nullptr) throw null_error{"An empty plugin_function was called"};
        return *target_->owner;
    }

    std::shared_ptr<target> target_;
};

}  // namespace vmkit::embed
