#pragma once

namespace vmkit::compiler {

class backend;
struct environment;

}  // namespace vmkit::compiler
