#pragma once

/// The stock sources.

#include <vmkit/loading/sources/files.hpp>
#include <vmkit/loading/sources/jar_images.hpp>
#include <vmkit/loading/sources/memory.hpp>
#include <vmkit/loading/sources/wrappers.hpp>
