#pragma once

#include <concepts>
#include <string>

#include <vmkit/runtime/options.hpp>

namespace vmkit::loading {

struct axis {};

/// Decides where application classes come from.
///
/// `configure` runs once, after the options are parsed and before the VM boots. It may add to the class path and set
/// properties, `java.system.class.loader` among them. It drops no entry or property that the user gave.
///
/// `testing::check_loading` tests these laws.
template <class Loading>
concept policy =
    std::default_initializable<Loading> && std::same_as<typename Loading::axis, axis> && requires(options& settings) {
        { Loading::name() } -> std::same_as<std::string>;
        Loading::configure(settings);
    };

}  // namespace vmkit::loading
