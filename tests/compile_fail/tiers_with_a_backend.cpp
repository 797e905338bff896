// expect: a jit policy has either

#include <vmkit/jit/baseline.hpp>
#include <vmkit/jit/tiers.hpp>

struct mine : vmkit::jit::tiers<vmkit::jit::baseline> {
    static std::unique_ptr<vmkit::compiler::backend> make_backend(const vmkit::compiler::environment&);
};

const auto wrong = vmkit::jit::tiers_of<mine>();
