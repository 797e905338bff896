#pragma once

#include <vmkit/jit/baseline.hpp>
#include <vmkit/jit/baseline/machine.hpp>
#include <vmkit/support/concat.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/fatal.hpp>
#include <vmkit/support/mapping.hpp>

namespace vmkit::jit {

namespace one_pass {

class backend final : public compiler::backend {
public:
    explicit backend(const compiler::environment& around) : around_{around} {}

    std::optional<compiler::machine_code> compile(compiler::compilation& job) override {
        const method& hot = job.root;
        try {
            return machine{buffer_.range(), around_}.compile(hot, job.counts);
        } catch (const Xbyak::Error& fault) {
            if (static_cast<int>(fault) == Xbyak::ERR_CODE_IS_TOO_BIG) return std::nullopt;
            fatal(concat("could not compile ", hot.holder->name(), '.', hot.name(), ": ", fault.what()));
        }
    }

private:
    static constexpr std::size_t largest_code = 4 * mebibyte;

    const compiler::environment& around_;
    mapping buffer_{largest_code};
};

}  // namespace one_pass

VMKIT_DECL std::unique_ptr<compiler::backend> baseline::make_backend(const compiler::environment& around) {
    return std::make_unique<one_pass::backend>(around);
}

}  // namespace vmkit::jit
