#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <vmkit/embed/binding/closure.hpp>
#include <vmkit/embed/converter.hpp>
#include <vmkit/runtime/native_binding.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::embed {

/// A C++ function that stands for a Java method. It belongs to a small Java object, its anchor, and is destroyed some
/// time after that has died. Whatever can lead to a call holds the anchor, and so does a call in progress.
/// See `function_table`.
class bound_function : public native_binding {
public:
    /// Of the C++ signature.
    std::string_view descriptor() const { return descriptor_; }

    /// Prepares for calls with the arguments of `implemented`.
    void stand_for(thread& self, const method& implemented, bool takes_receiver);

    /// Hands the function to a new anchor, and returns that.
    static object* anchor(thread& self, std::unique_ptr<bound_function> function);

    /// Hears that Kotlin will take the result for a number of that type: see kotlin_numbers.hpp.
    void demand_number(basic_type type) { demanded_numbers_.fetch_or(1U << static_cast<unsigned>(type)); }

    /// Of one that is bound to a native method: the root, among its class's, of an array that holds the anchor.
    root_cell* keeper = nullptr;

protected:
    /// `exact_entry` becomes the `machine_entry` if no argument or result has to be widened, boxed or dropped.
    bound_function(std::string_view cpp_descriptor, std::unique_ptr<detail::any_closure> closure,
                   entry_point exact_entry = nullptr)
        : descriptor_{cpp_descriptor}, exact_entry_{exact_entry}, closure_{std::move(closure)} {}

    /// The descriptor of what the function's result has to be.
    virtual std::string_view demanded_result(const method& implemented) const;

    /// For `call` to keep in a `rooted`. Throws IllegalStateException if the closure has been destroyed.
    object* anchor_for_call(thread& self) const {
        if (closure_ == nullptr) [[unlikely]] {
            refuse_call(self);
        }
        return load_weak_root(self, anchor_);
    }

    /// The user's function, during a call.
    template <class Function>
    Function& function_as() const {
        return static_cast<detail::closure<Function>&>(*closure_).function;
    }

    const basic_type* argument_types() const { return argument_types_.data(); }
    basic_type result_type() const { return result_type_; }

    template <class Result>
    value result_from(thread& self, Result&& result) const {
        if (result_type_ == basic_type::void_) return {};
        const value converted = embed::to_java(self, std::forward<Result>(result), result_);
        if (type_of<Result> != basic_type::reference && type_of<Result> == result_type_) return converted;
        constexpr auto fit = is_unsigned_byte<std::decay_t<Result>> ? assign_unsigned_byte : assign;
        const value fitted = fit(self, converted, type_of<Result>, *result_.type, "The result of a C++ function");
        if (demanded_numbers_.load(std::memory_order_relaxed) == 0) return fitted;
        return as_demanded_number(self, fitted, is_unsigned_byte<std::decay_t<Result>>);
    }

private:
    friend class function_table;

    [[noreturn]] static void refuse_call(thread& self);
    value as_demanded_number(thread& self, value result, bool is_unsigned) const;

    std::string_view descriptor_;
    entry_point exact_entry_;
    std::unique_ptr<detail::any_closure> closure_;
    /// A weak root.
    root_cell anchor_ = nullptr;
    std::vector<basic_type> argument_types_;
    basic_type result_type_ = basic_type::void_;
    destination result_;
    /// A bit for each basic_type.
    std::atomic<unsigned> demanded_numbers_{0};
};

/// Whether a C++ function with this descriptor can stand for a method: each argument and the result may convert.
bool can_implement(thread& self, std::string_view cpp_descriptor, const method& implemented, bool takes_receiver);

}  // namespace vmkit::embed
