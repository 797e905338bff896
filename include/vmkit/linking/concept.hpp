#pragma once

#include <concepts>
#include <string>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::linking {

struct axis {};

/// Decides when symbolic references resolve. Whatever a policy leaves resolves at its first use.
///
/// `class_linked` runs once a class is verified and prepared, and may resolve entries of its pool. As JVMS 5.4 demands,
/// it initialises no class, runs no bootstrap method and throws nothing: an error belongs to the instruction that uses
/// the entry. It records no failure either, so that what is missing now is looked for again at its first use.
/// An `early_resolver` keeps all these laws.
///
/// `testing::check_linking` tests them.
template <class Linking>
concept policy = std::default_initializable<Linking> && std::same_as<typename Linking::axis, axis> &&
                 requires(thread& self, java_class& linked) {
                     { Linking::name() } -> std::same_as<std::string>;
                     Linking::class_linked(self, linked);
                 };

}  // namespace vmkit::linking
