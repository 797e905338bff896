#pragma once

// For languages on the kit: values, types and members that are known only at run time.
// See docs/embedding/dynamic-calls.md.

#include <vmkit/embed.hpp>
#include <vmkit/embed/dynamic/dynamic_value.hpp>
#include <vmkit/embed/dynamic/member_ref.hpp>
#include <vmkit/embed/dynamic/type_ref.hpp>
