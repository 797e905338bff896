#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include <vmkit/loading/concept.hpp>
#include <vmkit/loading/sources.hpp>

namespace vmkit::loading {

/// What `parent_first` and `child_first` share: a loader over `Sources`, or over the class path if there are none.
template <order Order, source... Sources>
class delegating {
public:
    using axis = loading::axis;

    delegating() = default;
    explicit delegating(Sources... given)
        requires(sizeof...(Sources) != 0)
        : sources_{std::move(given)...} {}

    static std::string name() {
        std::string listed;
        ((listed += (listed.empty() ? "" : ", ") + Sources::name()), ...);
        return (Order == order::parent_first ? "loading::parent_first<" : "loading::child_first<") + listed + ">";
    }

    static void configure(options&) {}

    loader_plan plan() const {
        loader_plan planned{.order_of = [](std::string_view) { return Order; }};
        std::apply([&](const Sources&... each) { (planned.places.push_back(place_of(each)), ...); }, sources_);
        if (planned.places.empty()) planned.places.push_back(place_of(class_path{}));
        return planned;
    }

private:
    std::tuple<Sources...> sources_;
};

}  // namespace vmkit::loading
