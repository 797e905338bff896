#pragma once

#include <vmkit/compiler/baseline/driver.hpp>
#include <vmkit/compiler/x64/baseline/backend.hpp>
#include <vmkit/compiler/x64/baseline/emitter.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/fatal.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/mapping.hpp>

namespace vmkit::compiler::x64 {

namespace one_pass {

class baseline_backend final : public backend {
public:
    std::optional<machine_code> compile(compilation& job) override {
        const method& hot = job.root;
        try {
            return driver<emitter>{job, buffer_.range()}.compile();
        } catch (const Xbyak::Error& fault) {
            if (static_cast<int>(fault) == Xbyak::ERR_CODE_IS_TOO_BIG) return std::nullopt;
            fatal(formatted("could not compile {}.{}: {}", hot.holder->name(), hot.name(), fault.what()));
        }
    }

private:
    static constexpr std::size_t largest_code = 4 * mebibyte;

    mapping buffer_{largest_code};
};

}  // namespace one_pass

VMKIT_DECL std::unique_ptr<backend> make_baseline_backend() { return std::make_unique<one_pass::baseline_backend>(); }

}  // namespace vmkit::compiler::x64
