#pragma once

#include <string_view>

#include <vmkit/classfile/format/class_checker.hpp>
#include <vmkit/classfile/format/indexer.hpp>
#include <vmkit/classfile/reader.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::classfile {

VMKIT_DECL class_file read_class(byte_span bytes, std::pmr::memory_resource& arena, read_options options) {
    try {
        const class_file file = format::indexer{bytes, arena, options}.run();
        if (options.name == read_options::unknown && file.pool.tag(file.this_class_index) == constant_tag::class_) {
            options.name = file.name();
        }
        if (!options.trusted) format::class_checker{file, options.lenient}.run();
        return file;
    } catch (const truncation_error&) {
        throw;  // HotSpot does not name the class here.
    } catch (const error& fault) {
        if (fault.kind() != error_kind::class_format) throw;
        throw_format_error("{} in class file {}", fault.what(), options.name);
    }
}

}  // namespace vmkit::classfile
