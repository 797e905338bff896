// expect: a source has `read` or `locate`

#include <vmkit/loading/sources.hpp>

struct patched : vmkit::loading::class_path {
    std::optional<vmkit::loading::bytes> read(std::string_view) const { return std::nullopt; }
};

const vmkit::loading::place wrong = vmkit::loading::place_of(patched{});
