// Any command line gives either options that a VM can start with, or an error.

#include <vmkit/classfile/class_file.ipp>
#include <vmkit/classfile/descriptor.ipp>
#include <vmkit/classfile/names.ipp>
#include <vmkit/classfile/reader.ipp>
#include <vmkit/jdk/settings/command_line.ipp>
#include <vmkit/jdk/settings/flag_sources.ipp>
#include <vmkit/jdk/settings/hotspot_flags.ipp>
#include <vmkit/jdk/settings/installation.ipp>
#include <vmkit/support/formatted.ipp>

#include "fuzz_target.hpp"

void fuzz(std::string_view input) {
    const vmkit::host_hooks quiet{.vfprintf = [](std::FILE*, const char*, std::va_list) { return 0; }};
    try {
        const vmkit::options settings =
            vmkit::jdk::resolve_options({.arguments = vmkit::jdk::split_flags("the input", input), .hooks = quiet});
        require(settings.stack_size != 0 && settings.survivor_ratio != 0);
        require(settings.max_heap == 0 || settings.initial_heap <= settings.max_heap);
    } catch (const vmkit::startup_error& refusal) {
        require(*refusal.what() != '\0');
    }
}
