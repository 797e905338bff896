#pragma once

#include <vector>

#include <vmkit/code/instruction_set.hpp>
#include <vmkit/interpreter/builtin_call.hpp>
#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/native_binding.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/fatal.hpp>

namespace vmkit::interpreter {

namespace detail {

class slow_twins {
public:
    slow_twins(thread& self, frame& running) : self_{self}, running_{running} {}

    /// `Ops` are those that have a twin.
    template <class... Ops>
    code::code_pointer perform_one_of() {
        code::code_pointer pc = running_.position().pc;
        const std::uint8_t opcode = code::instruction_at<code::header>(pc).opcode();
        const auto perform_as = [&]<class Op>(const Op& instruction) {
            if (opcode != code::opcode_of<Op>) return false;
            perform(instruction);
            pc += code::size_of(instruction);
            return true;
        };
        if (!(perform_as(code::instruction_at<Ops>(pc)) || ...)) fatal("an instruction has no slow twin");
        return pc;
    }

private:
    template <class T>
    T read(code::in<T> source) const {
        return running_.slot(source.slot).template as<T>();
    }

    template <class T>
    void write(code::out<T> result, T written) {
        running_.slot(result.slot) = written;
    }

    void perform(const code::op::monitor_enter& op) { enter_monitor(self_, read(op.source)); }
    void perform(const code::op::monitor_exit& op) { exit_monitor(self_, read(op.source)); }
    void perform(const code::op::loop&) { poll_safepoint(self_); }
    void perform(const code::op::new_instance& op) { write(op.result, allocate_instance(self_, *op.type, op.site)); }
    void perform(const code::op::construct_object& op) { self_.vm.jdk->register_finalizer(self_, read(op.instance)); }

    void perform(const code::op::new_array& op) {
        write(op.result, allocate_array(self_, *pointer_at<java_class>(op.type), read(op.length), op.site));
    }

    void perform(const code::op::new_multi_array& op) {
        std::vector<std::int32_t> lengths;
        for (const code::in<code::int32> length : op.lengths()) lengths.push_back(read(length));
        write(op.result, allocate_multi_array(self_, *op.type, lengths, op.site));
    }

    template <class T, class Operator>
    void perform(const code::op::binary<T, Operator>& op) {
        write(op.result, Operator::apply(read(op.left), read(op.right)));
    }

    thread& self_;
    frame& running_;
};

}  // namespace detail

VMKIT_DECL code::code_pointer perform_instruction(thread& self, frame& running) {
    using namespace code::op;
    using code::arithmetic::remainder;
    return detail::slow_twins{self, running}
        .perform_one_of<monitor_enter, monitor_exit, new_instance, new_array, new_multi_array, construct_object, loop,
                        binary<double, remainder>, binary<float, remainder>>();
}

VMKIT_DECL runtime_result run_builtin(thread& self, frame& running, builtin function) noexcept {
    return run_as_builtin(self, running, function);
}

}  // namespace vmkit::interpreter

namespace vmkit {

VMKIT_DECL interpreter::runtime_result native_binding::enter_by_call(thread& self, frame& running,
                                                                     native_binding& bound) noexcept {
    return interpreter::run_as_builtin(self, running,
                                       [&](thread&, value* arguments) { return bound.call(self, arguments); });
}

}  // namespace vmkit
