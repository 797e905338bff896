#include "machines.hpp"

#include <array>
#include <mutex>

#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/plain_text.hpp>
#include <vmkit/vm.hpp>

#include "backends/integers_only.hpp"

namespace jit_tests {

using namespace vmkit;

namespace {

std::mutex printed_mutex;
std::string printed;

int capture(std::FILE* /*stream*/, const char* format, std::va_list arguments) {
    std::array<char, 8192> text{};
    const int length = std::vsnprintf(text.data(), text.size(), format, arguments);
    const std::scoped_lock alone{printed_mutex};
    printed += text.data();
    return length;
}

class scripted_backend final : public compiler::backend {
public:
    std::optional<compiler::machine_code> compile(compiler::compilation& job) override {
        static constexpr std::array<std::uint8_t, 1> ret{0xC3};
        scripted::before_each(job);
        return scripted::miscompiles ? compiler::machine_code{ret, {}} : example_.compile(job);
    }

private:
    example::integers_only::backend example_;
};

struct larger_methods_later : tiering::mixed<2, 10> {
    static bool promotes(const tiering::hot_method& hot) {
        return hot.tier == 0 || hot.calls >= 10 * hot.method.bytecode_size;
    }
};

struct one_level : inlining::by_size<100> {
    static std::vector<bool> choose(std::span<const inlining::trial_call> calls) {
        std::vector<bool> is_kept;
        for (const inlining::trial_call& each : calls) is_kept.push_back(!each.parent);
        return is_kept;
    }
};

}  // namespace

std::unique_ptr<compiler::backend> scripted::make_backend(const compiler::environment& /*around*/) {
    return std::make_unique<scripted_backend>();
}

template <class... Policies>
void machine::boot(options settings) {
    const auto booted = std::make_shared<vm<Policies...>>(std::move(settings));
    compile = [target = booted.get()](const jdk::method_name& named) { return target->compile(named); };
    revert = [target = booted.get()](const jdk::method_name& named) { return target->revert(named); };
    vm_ = booted;
}

machine::machine(composition chosen, std::vector<std::string> arguments) {
    // Otherwise a method stays interpreted for a while if one of the JDK's threads is using the baseline compiler.
    if (chosen == composition::always_counting) arguments.emplace_back("-Xbatch");
    const options settings{.arguments = std::move(arguments),
                           .print_compilation = true,
                           .boot_class_path_append = {VMKIT_SUBJECTS},
                           .hooks = {.vfprintf = capture}};
    using jit::baseline;
    using soon = tiering::mixed<2, 10>;
    switch (chosen) {
    case composition::baseline_on_request: boot<baseline, tiering::off>(settings); break;
    case composition::optimizing_on_request: boot<jit::optimizing<>, tiering::off>(settings); break;
    case composition::example_on_request:
        boot<jit::tiers<baseline, example::integers_only>, tiering::off>(settings);
        break;
    case composition::scripted_on_request: boot<scripted, tiering::off>(settings); break;
    case composition::scripted_when_hot: boot<jit::tiers<baseline, scripted>, soon>(settings); break;
    case composition::optimizing_when_hot: boot<jit::tiers<baseline, jit::optimizing<>>, soon>(settings); break;
    case composition::own_decisions: boot<inlining::off, larger_methods_later>(settings); break;
    case composition::own_choices: boot<one_level, soon>(settings); break;
    case composition::always_counting:
        boot<jit::tiers<baseline, scripted>, tiering::mixed<1, 1 << 25>>(settings);
        break;
    }
}

std::int32_t machine::call(std::string_view name, std::int32_t argument, int times) const {
    thread& self = *thread::current();
    const running_scope running{self};
    value result;
    for (int i = 0; i < times; ++i) result = call_static(self, "Subjects", name, "(I)I", {argument});
    return result.as<std::int32_t>();
}

method& machine::subject(std::string_view name) const {
    thread& self = *thread::current();
    const running_scope running{self};
    return *std::ranges::find(boot_class(self, "Subjects").methods, name, &method::name);
}

void machine::collect() const {
    thread& self = *thread::current();
    const running_scope running{self};
    self.heap.collect(self, collection_cause::last_resort);
}

std::string machine::log() const {
    const std::scoped_lock alone{printed_mutex};
    return printed;
}

int machine::lines_with(std::string_view text) const {
    const auto has_text = [text](const std::string& line) { return line.find(text) != std::string::npos; };
    return static_cast<int>(std::ranges::count_if(plain_text::split(log(), '\n'), has_text));
}

}  // namespace jit_tests
