#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <unordered_map>

#include <vmkit/compiler/ir/node.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::compiler {

/// Where a value is at a site.
struct value_place {
    enum class kind : std::uint8_t { slot, machine_register };

    kind where;
    /// Slots from the frame pointer, or as in `saved_registers`.
    int number;
};

/// A point at which optimised code calls Java or enters the runtime.
///
/// The code stores the site's address plus one as its frame's pc. For a `call` it then calls the method, with nothing
/// live in a register. For any other node it calls the stub `enter_site`, which keeps every register and acts by the
/// node's kind: a `guard`, an `exit` or a `select_method` leaves for the interpreter, and an allocation, a `lock`, an
/// `unlock` or a `poll` is performed, with any result put in `result_register`. For a `box` the runtime only allocates.
struct site {
    ir::node& at;
    /// Of each value in the node's state and, where the runtime performs it, of each input. It is not asked about
    /// constants or removed objects.
    function_ref<value_place(const ir::node&)> place_of;
    /// Every place with a reference that the code or the state needs afterwards. Empty for a node that only leaves.
    std::span<const value_place> references;
    int result_register = 0;
};

/// Encodes a method's sites, as runtime/frames/site_format.hpp says. The bytes go after the code, at an even address.
class site_writer {
public:
    explicit site_writer(std::pmr::memory_resource& arena);

    /// Returns the site's offset in `bytes()`, which is even. Equal sites have the same. Throws `abandoned`.
    std::uint32_t add(const site& added);

    std::span<const std::uint8_t> bytes() const { return bytes_; }

private:
    class encoder;

    std::pmr::vector<std::uint8_t> bytes_;
    std::pmr::string pending_;
    /// Where each record is, by its contents.
    std::pmr::unordered_map<std::pmr::string, std::uint32_t> written_;
    std::pmr::vector<const ir::frame_state*> chain_;
};

}  // namespace vmkit::compiler
