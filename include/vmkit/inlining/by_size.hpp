#pragma once

#include <vmkit/inlining/concept.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::inlining {

/// Inlines each callee with at most `Bytes` of bytecode, however rare the call. -XX:MaxInlineSize replaces `Bytes`.
template <unsigned Bytes>
struct by_size {
    using axis = inlining::axis;
    static std::string name() { return formatted("inlining::by_size<{}>", Bytes); }

    static verdict decide(const call& site) {
        if (site.recursion > 0) return verdict::refuse("it is recursive");
        if (site.callee.bytecode_size > site.max_inline_size.value_or(Bytes)) return verdict::refuse("it is too large");
        return verdict::accept();
    }
};

}  // namespace vmkit::inlining
