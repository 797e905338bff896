#pragma once

#include <vmkit/tiering/mixed.hpp>

/// A policy of the user's own, for a sweep.
struct impatient : vmkit::tiering::mixed<50, 500> {};
