#pragma once

// The typed C++ interface, for code that takes an `embed::jvm&` and composes no VM itself.
// See docs/embedding/embedding.md.

#include <vmkit/embed/class_ref.hpp>
#include <vmkit/embed/conversions/arrays.hpp>
#include <vmkit/embed/conversions/functions.hpp>
#include <vmkit/embed/conversions/numbers.hpp>
#include <vmkit/embed/conversions/optionals.hpp>
#include <vmkit/embed/conversions/text.hpp>
#include <vmkit/embed/java_error.hpp>
#include <vmkit/embed/jvm.hpp>
#include <vmkit/embed/limits.hpp>
#include <vmkit/embed/plugins/plugin.hpp>
#include <vmkit/embed/ref.hpp>
