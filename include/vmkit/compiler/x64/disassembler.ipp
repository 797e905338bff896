#pragma once

#include <dlfcn.h>

#include <memory>
#include <stdexcept>

#if __has_include(<capstone/capstone.h>)
#include <capstone/capstone.h>
#endif

#include <vmkit/compiler/x64/disassembler.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::compiler::x64 {

#if __has_include(<capstone/capstone.h>)

namespace detail {

class capstone {
public:
    capstone() : library_{::dlopen(formatted("libcapstone.so.{}", CS_API_MAJOR).c_str(), RTLD_NOW | RTLD_LOCAL)} {
        if (library_ == nullptr)
            throw std::runtime_error{formatted("Disassembly needs Capstone (libcapstone-dev): {}", ::dlerror())};
        close_ = function<decltype(cs_close)>("cs_close");
        if (function<decltype(cs_open)>("cs_open")(CS_ARCH_X86, CS_MODE_64, &handle_) != CS_ERR_OK) {
            throw std::runtime_error{"The installed Capstone (libcapstone-dev) cannot read x86-64"};
        }
        function<decltype(cs_option)>("cs_option")(handle_, CS_OPT_SKIPDATA, CS_OPT_ON);
    }
    capstone(const capstone&) = delete;
    capstone& operator=(const capstone&) = delete;
    ~capstone() { close_(&handle_); }

    std::string list(std::span<const std::uint8_t> bytes, address start) const {
        cs_insn* first = nullptr;
        const std::size_t count =
            function<decltype(cs_disasm)>("cs_disasm")(handle_, bytes.data(), bytes.size(), start, 0, &first);
        const auto release = [&](cs_insn* all) { function<decltype(cs_free)>("cs_free")(all, count); };
        const std::unique_ptr<cs_insn, decltype(release)> owner{first, release};
        std::string text;
        for (const cs_insn& each : std::span{first, count}) {
            text +=
                formatted("{:#10x}  {}{}{}\n", each.address, each.mnemonic, *each.op_str != 0 ? " " : "", each.op_str);
        }
        return text;
    }

private:
    struct closer {
        void operator()(void* library) const { ::dlclose(library); }
    };

    template <class Function>
    Function* function(const char* name) const {
        void* const found = ::dlsym(library_.get(), name);
        if (found == nullptr)
            throw std::runtime_error{formatted("The installed Capstone (libcapstone-dev) lacks {}", name)};
        return reinterpret_cast<Function*>(found);
    }

    std::unique_ptr<void, closer> library_;
    decltype(cs_close)* close_ = nullptr;
    csh handle_ = 0;
};

}  // namespace detail

VMKIT_DECL std::string disassemble(std::span<const std::uint8_t> bytes, address start) {
    return detail::capstone{}.list(bytes, start);
}

#else

VMKIT_DECL std::string disassemble(std::span<const std::uint8_t>, address) {
    throw std::runtime_error{"Disassembly needs Capstone: install libcapstone-dev, and build the VM again"};
}

#endif

}  // namespace vmkit::compiler::x64
