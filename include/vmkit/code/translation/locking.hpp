#pragma once

#include <optional>

#include <vmkit/code/assembler.hpp>
#include <vmkit/code/translation/lock_list.hpp>
#include <vmkit/code/translator.hpp>

namespace vmkit::code::translation {

enum class lock_checks : bool { none, at_run_time };

/// Translates the monitor bytecodes, and spells out what `synchronized` on a method means, so that no tier needs to
/// know. With checks, a call can exit only monitors that it entered, and cannot end while it holds one.
class locking {
public:
    locking(const method_source& source, assembler& code, lock_checks checks) : code_{code} {
        const outside_handlers outside{code_};
        if (checks == lock_checks::at_run_time) {
            listed_.emplace(code, source.object_array);
            unbalanced_ = code.new_label();
        }
        if (!source.method.is(classfile::acc_synchronized) || source.file.name(source.method) == "<clinit>") return;
        method_lock_ = code.new_local();
        if (source.method.is(classfile::acc_static)) {
            code.emit(op::pool_reference{.result = method_lock_, .cell = source.mirror});
        } else {
            code.emit(op::move<reference>{.result = method_lock_, .source = argument_register(0)});
        }
        emit_enter(method_lock_);
    }

    bool has_monitor_bytecodes() const { return has_monitor_bytecodes_; }

    void enter(reg target) {
        has_monitor_bytecodes_ = true;
        emit_enter(target);
    }

    void exit(reg target) {
        has_monitor_bytecodes_ = true;
        if (!listed_) return code_.emit(op::monitor_exit{.source = target});
        const destination unlisted = code_.new_label();
        const destination done = code_.new_label();
        listed_->exit(target, unlisted);
        code_.emit(op::jump{.to = done});
        code_.bind(unlisted);
        listed_->refuse();
        code_.bind(done);
    }

    void before_return() {
        const outside_handlers outside{code_};
        if (listed_) {
            if (method_lock_ != no_register) listed_->exit(method_lock_, unbalanced_);
            listed_->branch_if_any(unbalanced_);
        } else if (method_lock_ != no_register) {
            code_.emit(op::monitor_exit{.source = method_lock_});
        }
    }

    /// Adds the handler of last resort, which unlocks and throws again.
    void finish(std::size_t copy_count) {
        if (method_lock_ == no_register && !listed_) return;
        const outside_handlers outside{code_};
        const destination label = code_.new_label();
        const reg exception = code_.new_temporary();
        code_.bind(label);
        code_.emit(op::catch_exception{.result = exception});
        before_return();
        code_.emit(op::throw_exception{.source = exception});
        for (std::size_t copy = 0; copy < copy_count; ++copy) {
            code_.add_handler({0, 0, 0xFFFF, static_cast<std::uint16_t>(copy), 0}, label);
        }
        if (!listed_) return;
        code_.bind(unbalanced_);
        listed_->exit_all();
        listed_->refuse();
    }

private:
    /// No handler covers what is emitted while this lives.
    class outside_handlers {
    public:
        explicit outside_handlers(assembler& code) : code_{code}, inside_{code.current_origin()} {
            code.set_origin({inside_.bci, origin::outside_handlers});
        }
        outside_handlers(const outside_handlers&) = delete;
        outside_handlers& operator=(const outside_handlers&) = delete;
        ~outside_handlers() { code_.set_origin(inside_); }

    private:
        assembler& code_;
        origin inside_;
    };

    void emit_enter(reg target) { listed_ ? listed_->enter(target) : code_.emit(op::monitor_enter{.source = target}); }

    assembler& code_;
    reg method_lock_ = no_register;
    std::optional<lock_list> listed_;
    destination unbalanced_;
    bool has_monitor_bytecodes_ = false;
};

}  // namespace vmkit::code::translation
