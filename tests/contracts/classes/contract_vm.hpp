#pragma once

#include "test_vm.hpp"

/// Boots the one VM that these contracts share, on the thread that runs them.
inline void require_contract_vm() { static const test_vm booted{{}}; }
