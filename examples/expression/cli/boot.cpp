#include <expression/cli/boot.hpp>
#include <vmkit/vm.hpp>

namespace expr {

std::shared_ptr<vmkit::embed::jvm> boot() { return std::make_shared<vmkit::vm<>>(vmkit::options{}); }

}  // namespace expr
