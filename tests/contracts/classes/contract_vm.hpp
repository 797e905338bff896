#pragma once

#include <cstdlib>

#include "test_vm.hpp"

/// Boots the one VM that these contracts share, on the thread that runs them.
inline void require_contract_vm() {
    [[maybe_unused]] static const int spells_accents = ::setenv("LC_ALL", "C.UTF-8", 1);
    static const test_vm booted{{}};
}
