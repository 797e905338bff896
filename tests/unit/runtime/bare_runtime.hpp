#pragma once

#include <thread>
#include <vector>

#include <vmkit/layout/compact.hpp>
#include <vmkit/locking/thin.hpp>
#include <vmkit/runtime/locks/managed_locks.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/fatal.hpp>
#include <vmkit/testing/no_heap.hpp>

namespace vmkit::test {

[[noreturn]] inline void not_in_a_bare_runtime() { fatal("a bare runtime has no classes"); }

/// A class library whose threads are never interrupted.
class no_library final : public library {
public:
    void set_thread_status(thread&, thread_status) override {}
    bool is_interrupted(thread&, bool) override { return false; }
    void abandon(continuation&) noexcept override {}

    std::vector<std::uint8_t> transform_class(thread&, loader&, std::string_view, object*,
                                              std::span<const std::uint8_t>) override {
        not_in_a_bare_runtime();
    }
    bool read_boot_class(thread&, std::string_view, boot_class_bytes&) override { not_in_a_bare_runtime(); }
    java_class* load_with(thread&, loader&, std::string_view) override { not_in_a_bare_runtime(); }
    std::span<const injected_field> injected_fields(std::string_view) const override { not_in_a_bare_runtime(); }
    void boot_class_laid_out(java_class&, std::span<const field>) override { not_in_a_bare_runtime(); }
    void create_mirror(thread&, java_class&, object*, object*) override { not_in_a_bare_runtime(); }
    void class_defined(thread&, java_class&) override { not_in_a_bare_runtime(); }
    object* protection_domain_of(thread&, const java_class&) override { not_in_a_bare_runtime(); }
    void check_package_access(thread&, loader&, const java_class&, object*) override { not_in_a_bare_runtime(); }
    void verify_by_inference(thread&, java_class&) override { not_in_a_bare_runtime(); }
    object* intern_string(thread&, std::string_view) override { not_in_a_bare_runtime(); }
    object* new_throwable(thread&, java_class&, std::string_view, object*) override { not_in_a_bare_runtime(); }
    object* out_of_memory_error(thread&, std::string_view) override { not_in_a_bare_runtime(); }
    object* stack_overflow_error(thread&) override { not_in_a_bare_runtime(); }
    void register_finalizer(thread&, object*) override { not_in_a_bare_runtime(); }
    method_substitute substitute_for(const method&) const override { not_in_a_bare_runtime(); }
    value call_native(thread&, method&, value*) override { not_in_a_bare_runtime(); }
    method_hints hints_of(const method&) const override { not_in_a_bare_runtime(); }
    field_constancy constancy_of(const field&) const override { not_in_a_bare_runtime(); }
    java_class& class_of_mirror(const object*) const override { not_in_a_bare_runtime(); }
    object* link_method_type(thread&, java_class&, std::uint16_t) override { not_in_a_bare_runtime(); }
    object* link_method_handle(thread&, java_class&, std::uint16_t) override { not_in_a_bare_runtime(); }
    value link_dynamic_constant(thread&, java_class&, std::uint16_t) override { not_in_a_bare_runtime(); }
    linked_call link_call_site(thread&, java_class&, std::uint16_t) override { not_in_a_bare_runtime(); }
    linked_call link_polymorphic_call(thread&, java_class&, std::uint16_t) override { not_in_a_bare_runtime(); }
    method_handle_fields method_handle_layout() const override { not_in_a_bare_runtime(); }
    void visit_roots(root_visitor) override { not_in_a_bare_runtime(); }
    void sweep_weak_roots(root_scope, address_range, survivor_lookup) override { not_in_a_bare_runtime(); }
    class_owner* owner_held_by(const object*) const override { not_in_a_bare_runtime(); }
    reference_fields reference_layout() const override { not_in_a_bare_runtime(); }
    void set_soft_reference_clock(std::int64_t) override { not_in_a_bare_runtime(); }
};

/// Real threads, safepoints and monitors, with no Java.
class bare_runtime {
public:
    explicit bare_runtime(const object_layout& layout = layout::compact::format) : heap_{layout} {
        vm.heap = &heap_;
        vm.locks = &locks_;
        vm.jdk = &library_;
    }

    /// Runs `body(self)` on the calling thread, attached and running.
    void run(auto body) {
        thread self{vm, 64 * kibibyte};
        vm.threads->add(self);
        self.become_current();
        become_running(self);
        body(self);
        vm.threads->remove(self);
    }

    /// Runs `body(self, number)` on each of `count` threads at once, and waits for them.
    void race(int count, auto body) {
        std::vector<std::thread> racers;
        for (int number = 0; number < count; ++number) {
            racers.emplace_back([&, number] { run([&](thread& self) { body(self, number); }); });
        }
        for (std::thread& racer : racers) racer.join();
    }

    runtime vm{options{}};

private:
    testing::no_heap heap_;
    managed_locks<locking::thin_locks> locks_;
    no_library library_;
};

}  // namespace vmkit::test
