#pragma once

#include <vmkit/compiler/regalloc/program.hpp>

namespace vmkit::compiler::regalloc {

/// Orders the blocks of an allocated program so that the hottest edges fall through and cold blocks come last.
///
/// Blocks that would only jump are dropped, and so are transfers with nothing to do. Afterwards only the edge of a
/// block that ends in a jump has transfers.
void lay_out_blocks(program& code);

}  // namespace vmkit::compiler::regalloc
