#pragma once

#include <vmkit/code/assembler.hpp>

namespace vmkit::code::translation {

/// Emits code that lists the monitors that a call holds, for a method whose locking `lock_balance` could not prove.
/// The list is a chain of two-element Object arrays, so it takes only ordinary instructions, and no tier needs to know.
class lock_list {
public:
    lock_list(assembler& code, low_ptr<java_class> object_array)
        : code_{code},
          object_array_{object_array},
          head_{code.new_local()},
          link_{code.new_local()},
          loaded_{code.new_local()},
          number_{code.new_local()} {
        code.emit(op::constant<reference>{.result = head_});
    }

    void enter(reg target) {
        new_link();
        store(link_, locked_object, target);
        store(link_, next_link, head_);
        code_.emit(op::monitor_enter{.source = target});
        code_.emit(op::move<reference>{.result = head_, .source = link_});
    }

    /// Goes to `unlisted` if this call does not hold the monitor.
    void exit(reg target, destination unlisted) {
        const destination search = code_.new_label();
        const destination found = code_.new_label();
        code_.emit(op::check_non_null{.source = target});
        code_.emit(op::move<reference>{.result = link_, .source = head_});
        code_.bind(search);
        code_.emit(op::loop{});
        branch_on_null<condition::equal>(link_, unlisted);
        load(loaded_, link_, locked_object);
        code_.emit(op::branch<reference, condition::equal>{.left = loaded_, .right = target, .to = found});
        load(link_, link_, next_link);
        code_.emit(op::jump{.to = search});

        // The head's object moves into the vacated link, so that it is always the head that goes.
        code_.bind(found);
        load(loaded_, head_, locked_object);
        store(link_, locked_object, loaded_);
        load(head_, head_, next_link);
        code_.emit(op::monitor_exit{.source = target});
    }

    void branch_if_any(destination to) { branch_on_null<condition::not_equal>(head_, to); }

    void exit_all() {
        const destination next = code_.new_label();
        const destination done = code_.new_label();
        code_.bind(next);
        code_.emit(op::loop{});
        branch_on_null<condition::equal>(head_, done);
        load(loaded_, head_, locked_object);
        load(head_, head_, next_link);
        code_.emit(op::monitor_exit{.source = loaded_});
        code_.emit(op::jump{.to = next});
        code_.bind(done);
    }

    /// Raises IllegalMonitorStateException, by exiting the monitor of a new object. The `throw` only ends the flow.
    void refuse() {
        new_link();
        code_.emit(op::monitor_exit{.source = link_});
        code_.emit(op::throw_exception{.source = link_});
    }

private:
    enum part : int32 { locked_object, next_link, part_count };

    reg number(part wanted) {
        code_.emit(op::constant<int32>{.result = number_, .number = int32{wanted}});
        return number_;
    }

    void new_link() {
        code_.emit(op::new_array{.result = link_, .length = number(part_count), .type = object_array_.bits()});
    }

    void load(reg result, reg link, part wanted) {
        code_.emit(op::get_element<reference>{.result = result, .array = link, .index = number(wanted)});
    }

    void store(reg link, part changed, reg source) {
        code_.emit(op::put_element<reference>{.source = source, .array = link, .index = number(changed)});
    }

    template <condition Test>
    void branch_on_null(reg tested, destination to) {
        code_.emit(op::branch_constant<reference, Test>{.left = tested, .to = to});
    }

    assembler& code_;
    low_ptr<java_class> object_array_;
    reg head_;
    reg link_;
    reg loaded_;
    reg number_;
};

}  // namespace vmkit::code::translation
