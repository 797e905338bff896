#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <string>

#include <vmkit/jdk/boot/known_fields.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

class agent_registry;
class boot_class_path;
class lifecycle;
class native_libraries;
class string_table;
class throwable_reserve;

namespace kit_loader {
class registry;
}

/// The class library of JDK 17. Each group of overrides is defined in the file that has its subject.
class library17 final : public library {
public:
    /// `owner.settings.java_home` is a checked JDK. Throws startup_error.
    explicit library17(runtime& owner);
    ~library17() override;

    runtime& vm;
    known_fields fields;
    /// The `value` field of each primitive's wrapper class, in the order of basic_type. Boxing fills it as it goes.
    std::array<std::atomic<const field*>, 8> wrapper_fields{};
    /// Null until JNI first deals with direct buffers.
    std::atomic<method*> direct_buffer_constructor{nullptr};
    std::atomic<const java_class*> direct_buffer_interface{nullptr};
    std::unique_ptr<boot_class_path> boot_path;
    std::unique_ptr<native_libraries> natives;
    std::unique_ptr<string_table> strings;
    std::unique_ptr<throwable_reserve> throwables;
    std::unique_ptr<lifecycle> life;
    std::shared_ptr<kit_loader::registry> kit_loaders;
    std::unique_ptr<agent_registry> agents;

    bool read_boot_class(thread& self, std::string_view name, boot_class_bytes& found) override;
    std::vector<std::uint8_t> transform_class(thread& self, loader& defining, std::string_view name,
                                              object* protection_domain, std::span<const std::uint8_t> bytes) override;
    java_class* load_with(thread& self, loader& asked, std::string_view name) override;
    std::span<const injected_field> injected_fields(std::string_view boot_class_name) const override;
    void boot_class_laid_out(java_class& type, std::span<const field> injected) override;
    void create_mirror(thread& self, java_class& type, object* protection_domain, object* class_data) override;
    void class_defined(thread& self, java_class& type) override;
    object* protection_domain_of(thread& self, const java_class& type) override;
    void check_package_access(thread& self, loader& initiating, const java_class& type,
                              object* protection_domain) override;
    void verify_by_inference(thread& self, java_class& type) override;

    object* intern_string(thread& self, std::string_view modified_utf8) override;
    object* new_throwable(thread& self, java_class& type, std::string_view message, object* cause) override;
    object* out_of_memory_error(thread& self, std::string_view resource) override;
    object* stack_overflow_error(thread& self) override;
    void register_finalizer(thread& self, object* instance) override;

    method_substitute substitute_for(const method& target) const override;
    value call_native(thread& self, method& target, value* arguments) override;

    method_hints hints_of(const method& asked) const override;
    field_constancy constancy_of(const field& asked) const override;
    java_class& class_of_mirror(const object* mirror) const override;

    object* link_method_type(thread& self, java_class& from, std::uint16_t index) override;
    object* link_method_handle(thread& self, java_class& from, std::uint16_t index) override;
    value link_dynamic_constant(thread& self, java_class& from, std::uint16_t index) override;
    linked_call link_call_site(thread& self, java_class& from, std::uint16_t index) override;
    linked_call link_polymorphic_call(thread& self, java_class& from, std::uint16_t index) override;
    method_handle_fields method_handle_layout() const override;

    void set_thread_status(thread& self, thread_status status) override;
    bool is_interrupted(thread& self, bool clear) override;
    void abandon(continuation& suspended) noexcept override;

    void visit_roots(root_visitor visit) override;
    void sweep_weak_roots(root_scope scope, address_range young, survivor_lookup survivor) override;
    class_owner* owner_held_by(const object* holder) const override;
    reference_fields reference_layout() const override;
    void set_soft_reference_clock(std::int64_t milliseconds) override;
};

inline library17& library_of(const thread& self) { return static_cast<library17&>(*self.vm.jdk); }
inline const known_fields& fields_of(const thread& self) { return library_of(self).fields; }

}  // namespace vmkit::jdk
