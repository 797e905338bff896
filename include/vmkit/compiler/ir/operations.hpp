#pragma once

#include <cstdint>
#include <string_view>

#include <vmkit/code/memory_order.hpp>

namespace vmkit::compiler::ir {

using code::memory_order;

/// In a register or a slot, an int32 and a float32 have their upper half zero.
enum class type : std::uint8_t { none, int32, int64, float32, float64, reference };

/// What memory holds. A narrow load widens to an int32, and a narrow store truncates.
enum class storage : std::uint8_t { int8, uint16, int16, int32, int64, float32, float64, reference };

/// Comments give the inputs in brackets, then what else of the node counts.
///
/// A node depends on a check only through its inputs: a load takes the reference that the null check gives, and an
/// element access the index that the range check gives. So a node may move wherever its inputs and `effects` allow.
enum class op : std::uint8_t {
    // In no block.

    /// `number` is the bits as a frame holds them. The only such reference is null.
    constant,
    /// `number` is the address of a root_cell in the low window that has the object. One node for each object.
    object_constant,
    /// An allocation that was removed. Only frame states name it: see `node::removed`.
    removed_object,

    /// Among a block's `phis`: one input for each predecessor, in their order.
    phi,
    /// In the entry block. `number` is a slot of the frame: an argument or, when a loop is entered, any register.
    parameter,
    /// (value) The same value, with what a branch has shown of it. It stays in its block, and emits nothing.
    refine,

    // Java's operators, in the node's type. A shift's count is an int32. An integer divisor is not zero.
    add,
    subtract,
    multiply,
    divide,
    remainder,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,
    shift_right,
    unsigned_shift_right,
    negate,
    square_root,
    /// (value) From its type to the node's, as a cast does.
    convert,
    /// (int32) What storing it as `stored` and loading it again would give.
    narrow,
    /// (value) The same bits.
    reinterpret,
    /// (left, right) -1, 0 or 1, or `number` if either is NaN.
    compare,
    /// (left, right) 1 if the `condition` holds, else 0.
    test,

    // The library's. The builder uses each only where `cpu_features` has what it needs.

    /// (left, right) As Math's.
    minimum,
    maximum,
    absolute,
    /// (integer) These three give an int32. They need lzcnt, bmi1 and popcnt.
    leading_zeros,
    trailing_zeros,
    bit_count,
    reverse_bytes,
    /// (integer, count)
    rotate_left,
    /// (int64, int64) The upper half of the signed product.
    multiply_high,
    /// (a, b, c) Needs fma.
    fused_multiply_add,
    /// (float64) `number` is roundsd's mode. Needs sse41.
    round,

    /// (left, right, if_so, if_not) The integer that the `condition` chooses: see `can_select_by`.
    select,

    // Loads of what never changes. A reference is not null.

    /// (array)
    array_length,
    /// (reference) The low address of its java_class, as an int32.
    class_of,
    /// (low address) Metadata at the offset `number`: `stored` is int8 or int32.
    load_metadata,
    /// (low address) The reference in a root_cell.
    load_cell,

    /// Not null. Any call may change it.
    current_thread,
    /// 1 if this thread is running the initialiser of `subject`, else 0.
    is_initializer,

    // `stored` says what is accessed. Two fields are the same only if their offsets and `stored` are, two elements only
    // if their `stored` are (int16 and uint16 count as one), and a raw access may touch anything. Each has an `order`,
    // which passes heed through ir/memory_model.hpp.

    /// (holder) At the offset `number`. A static field's holder is its mirror.
    load_field,
    /// (holder, value)
    store_field,
    /// (array, index)
    load_element,
    /// (array, index, value)
    store_element,
    /// (base, int64 offset) With a null base the offset is an address.
    load_raw,
    /// (base, offset, value)
    store_raw,
    /// (base, offset, expected, desired) Integers only. Gives what memory held.
    compare_exchange,
    fence,
    /// An opaque fence that also tells the processor that the thread is waiting.
    spin_wait,

    // Each of these has a `state`.

    /// (left, right) Leaves for the interpreter, for `reason`, unless the `condition` holds. Its value is `left`, of
    /// which its `facts` and its users may assume the condition.
    guard,
    /// (receiver) The low address of the method for the interface_selector at `number`. Leaves if the cache has none.
    select_method,
    /// Of the class `subject`, zeroed.
    allocate_instance,
    /// (length) Of the array class `subject`. The length is not negative.
    allocate_array,
    /// (primitive) or (integer, cache, constant length) What `valueOf` of the wrapper class `subject` gives: if there
    /// is a cache and the integer plus 128 is below its length, that element of it; else a new instance with the
    /// primitive at the offset `number`. Nothing may rely on its identity, so it can be merged, removed and made again.
    box,
    /// (lengths...) Of the array class `subject`. The runtime does it all, and may throw.
    allocate_multi_array,
    /// (reference) It is not null. They may throw, and a collection may happen.
    lock,
    unlock,
    /// Lets a collection happen. Starts each loop.
    poll,
    /// (low address of the method, arguments...) Its state stands within the call instruction. If `number` is
    /// 1, an exception may come back as a result does, and a `take_exception` follows at once.
    call,

    /// (arguments...) Calls the `leaf_function` at `number`, which cannot collect. See `leaf`.
    call_leaf,
    /// What the call before it has thrown, or null. It is no longer pending afterwards.
    take_exception,
    /// (reference) Keeps it reachable up to here, and emits nothing.
    keep_alive,
    /// Runs the first iterations of the loop that follows, several at a time: see passes/vectorize_loops.hpp.
    vector_loop,

    // Each block ends in one of these.

    jump,
    /// (left, right) To the first successor if the `condition` holds, else to the second.
    branch,
    /// (int32) To the successor whose `keys` entry matches, else to the last. Keys are sorted; successors may repeat.
    switch_on,
    /// (value), or no input.
    return_value,
    /// Leaves for the interpreter, for `reason`, with its `state`.
    exit,
    /// (exception) It is not null. Throws it from its `state`, for the runtime to find the handler.
    raise,
};

/// What a `guard`, `branch`, `test` or `select` asks of its inputs. The node's `is_negated` turns it round.
enum class condition : std::uint8_t {
    /// Of any type. A comparison with NaN does not hold, so its negation does.
    equal,
    /// Of numbers.
    less,
    less_or_equal,
    /// Of integers, without sign: a range check is `below` the length.
    below,

    // These have only `left`, a reference.

    /// Not null, and an instance of `subject`.
    is_instance,
    /// Null, or an instance of `subject`.
    is_instance_or_null,
    /// It is not null. Its class is `subject` itself.
    has_class,
    /// It is not null. Its vtable has the method at `number`, at that method's index.
    selects_method,

    /// `right` is an int32, the low address of a class. `left` is null or an instance of it.
    fits_class,
};

/// What a node does beyond computing its value from its inputs.
struct effects {
    bool reads_memory = false;
    bool writes_memory = false;
    /// It has a state: it may leave for the interpreter, or throw.
    bool may_leave = false;
    /// Objects may move.
    bool may_collect = false;
    /// It keeps its place, and stays even if nothing uses its value.
    bool is_pinned = false;

    bool is_pure() const { return !reads_memory && !writes_memory && !may_leave && !may_collect && !is_pinned; }
};

std::string_view name_of(op);
std::string_view name_of(type);
std::string_view name_of(storage);
std::string_view name_of(condition);

}  // namespace vmkit::compiler::ir
