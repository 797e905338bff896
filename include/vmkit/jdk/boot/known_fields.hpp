#pragma once

#include <cstdint>

namespace vmkit::jdk {

/// Where the fields that the VM uses often lie, named `class_field`. Each is set when its class is loaded, and so is
/// valid whenever there is an instance. Rarely used fields are found by name instead: see `field_named`.
struct known_fields {
    std::uint32_t string_value = 0;
    std::uint32_t string_coder = 0;
    std::uint32_t string_hash = 0;

    /// Injected, 32 bits: the java_class.
    std::uint32_t class_record = 0;
    /// Injected.
    std::uint32_t class_protection_domain = 0;
    /// Injected.
    std::uint32_t class_signers = 0;
    std::uint32_t class_loader = 0;
    std::uint32_t class_module = 0;
    std::uint32_t class_component_type = 0;
    std::uint32_t class_data = 0;
    std::uint32_t class_name = 0;

    /// Injected, 32 bits: the loader.
    std::uint32_t loader_record = 0;
    std::uint32_t loader_parent = 0;
    std::uint32_t loader_name = 0;
    std::uint32_t loader_name_and_id = 0;
    std::uint32_t loader_unnamed_module = 0;
    std::uint32_t loader_parallel_lock_map = 0;

    /// Injected, 32 bits: the module's record.
    std::uint32_t module_record = 0;
    std::uint32_t module_name = 0;
    std::uint32_t module_loader = 0;

    std::uint32_t thread_eetop = 0;
    std::uint32_t thread_status = 0;
    std::uint32_t thread_interrupted = 0;
    std::uint32_t thread_daemon = 0;

    std::uint32_t throwable_backtrace = 0;
    std::uint32_t throwable_depth = 0;

    std::uint32_t reference_referent = 0;
    std::uint32_t reference_next = 0;
    std::uint32_t reference_discovered = 0;
    std::uint32_t soft_reference_timestamp = 0;

    std::uint32_t buffer_address = 0;
    std::uint32_t buffer_capacity = 0;

    std::uint32_t method_handle_form = 0;
    std::uint32_t lambda_form_entry = 0;
    std::uint32_t member_name_class = 0;
    std::uint32_t member_name_name = 0;
    std::uint32_t member_name_type = 0;
    std::uint32_t member_name_flags = 0;
    /// Injected, 32 bits: the method or field.
    std::uint32_t member_name_member = 0;
    /// Injected, 32 bits: the interface_selector, or 0.
    std::uint32_t member_name_selector = 0;
};

}  // namespace vmkit::jdk
