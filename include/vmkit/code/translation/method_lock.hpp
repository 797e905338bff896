#pragma once

#include <vmkit/code/assembler.hpp>
#include <vmkit/code/translator.hpp>

namespace vmkit::code::translation {

/// Spells out what `synchronized` on a method means, so that no tier needs to know. Emits nothing for other methods.
class method_lock {
public:
    method_lock(const method_source& source, assembler& code) : code_{code} {
        if (!source.method.is(classfile::acc_synchronized) || source.file.name(source.method) == "<clinit>") return;
        locked_ = code.new_local();
        if (source.method.is(classfile::acc_static)) {
            code.emit(op::pool_reference{.result = locked_, .cell = source.mirror});
        } else {
            code.emit(op::move<reference>{.result = locked_, .source = argument_register(0)});
        }
        emit_outside_handlers(op::monitor_enter{.source = locked_});
    }

    void before_return() {
        if (locked_ != no_register) emit_outside_handlers(op::monitor_exit{.source = locked_});
    }

    /// Adds the handler of last resort, which unlocks and throws again.
    void finish(std::size_t copy_count) {
        if (locked_ == no_register) return;
        const destination label = code_.new_label();
        const reg exception = code_.new_temporary();
        code_.bind(label);
        code_.emit(op::catch_exception{.result = exception});
        before_return();
        emit_outside_handlers(op::throw_exception{.source = exception});
        for (std::size_t copy = 0; copy < copy_count; ++copy) {
            code_.add_handler({0, 0, 0xFFFF, static_cast<std::uint16_t>(copy), 0}, label);
        }
    }

private:
    void emit_outside_handlers(auto instruction) {
        const origin inside = code_.current_origin();
        code_.set_origin({inside.bci, origin::outside_handlers});
        code_.emit(instruction);
        code_.set_origin(inside);
    }

    assembler& code_;
    reg locked_ = no_register;
};

}  // namespace vmkit::code::translation
