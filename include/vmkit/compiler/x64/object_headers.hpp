#pragma once

#include <cstdint>

#include <vmkit/compiler/x64/word_emitter.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>

/// How both compilers read an object's class, and lock it.
namespace vmkit::compiler::x64 {

/// The 32 bits that hold the class: alone, unless the layout `packs_class`. A new object has nothing else there.
inline Xbyak::Address class_word(const assembler& code, const object_layout& layout, const Reg64& instance) {
    return code.dword[instance + layout.class_offset];
}

/// May change the flags.
inline void load_class(assembler& code, const object_layout& layout, const Reg64& to, const Reg64& instance) {
    code.mov(to.cvt32(), class_word(code, layout, instance));
    if (layout.packs_class()) code.and_(to.cvt32(), layout.class_place().mask);
}

/// Sets the zero flag if the object has exactly that class. Only a layout that `packs_class` changes `scratch`.
inline void compare_class(assembler& code, const object_layout& layout, const Reg64& instance,
                          low_ptr<const object_shape> expected, const Reg64& scratch) {
    if (!layout.packs_class()) return code.cmp(class_word(code, layout, instance), expected.bits());
    load_class(code, layout, scratch, instance);
    code.cmp(scratch.cvt32(), expected.bits());
}

/// Inlines one of the `lock_paths`, which gives up to `give_up` or through `branches`. Returns the scratch registers
/// that it used.
inline std::uint32_t emit_lock_path(assembler& code, const stub_table& stubs, const word_program& path,
                                    const Reg64& target, const Xbyak::Label* give_up,
                                    std::uint32_t scratch = default_word_scratch, word_branches* branches = nullptr) {
    const RegExp held = assembler::of_thread(&thread::held_locks);
    return emit_word_program(
        code, stubs,
        {.program = path,
         .parameters = {target, Reg64{thread_register}, assembler::member(held, &lock_stack::newest),
                        assembler::member(held, &lock_stack::last)},
         .give_up = give_up,
         .scratch = scratch,
         .branches = branches});
}

}  // namespace vmkit::compiler::x64
