#pragma once

#include <ffi.h>

#include <vector>

#include <vmkit/jdk/jni/c_call.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/fatal.hpp>

namespace vmkit::jdk::jni {

/// Every argument takes a whole register or stack slot, so only its kind of register matters.
inline ffi_type* ffi_type_of(basic_type type) { return is_floating(type) ? &ffi_type_double : &ffi_type_uint64; }

VMKIT_DECL std::uint64_t call_with_libffi(void* function, std::span<c_argument> arguments, basic_type result) {
    std::vector<ffi_type*> types(arguments.size());
    std::vector<void*> places(arguments.size());
    for (std::size_t index = 0; index != arguments.size(); ++index) {
        types[index] = ffi_type_of(arguments[index].type);
        places[index] = &arguments[index].bits;
    }
    ffi_cif prototype;
    const auto count = static_cast<unsigned>(arguments.size());
    if (::ffi_prep_cif(&prototype, FFI_DEFAULT_ABI, count, ffi_type_of(result), types.data()) != FFI_OK) {
        fatal("libffi refused the prototype of a native method");
    }
    std::uint64_t returned = 0;
    ::ffi_call(&prototype, reinterpret_cast<void (*)()>(function), &returned, places.data());
    return returned;
}

}  // namespace vmkit::jdk::jni
