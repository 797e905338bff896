#pragma once

#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/ir/vector_program.hpp>
#include <vmkit/compiler/x64/vector_loop.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::x64 {

namespace vector_emission {

using ir::op;
using ir::storage;
using Xbyak::Ymm;

constexpr unsigned scratch_vectors = 2;

/// Each stream has a register that points past its last element, and one index rises to zero for all of them.
class emitter {
public:
    emitter(assembler& code, const ir::node& loop, const vector_loop_registers& registers)
        : code_{code},
          program_{ir::vector_program::of(loop)},
          registers_{registers},
          index_{registers.free_general[0]} {}

    void emit() {
        Xbyak::Label again;
        Xbyak::Label done;
        for (const ir::vector_step& step : program_.setup) emit(step);
        code_.mov(index_.cvt32(), input(0).cvt32());
        for (std::size_t index = 0; index < program_.streams.size(); ++index) {
            const ir::vector_stream& stream = program_.streams[index];
            const Reg64 end = end_of(index);
            code_.lea(end.cvt32(), code_.ptr[input(stream.first_index) + index_]);
            code_.lea(end, code_.ptr[input(stream.array) + end * static_cast<int>(bytes_in(stream.stored))]);
        }
        code_.neg(index_);
        code_.jz(done, assembler::T_NEAR);
        code_.L(again);
        for (const ir::vector_step& step : program_.body) emit(step);
        code_.add(index_, program_.lanes);
        code_.jnz(again);
        code_.L(done);
        if (program_.reduction) reduce(*program_.reduction);
        code_.vzeroupper();
    }

private:
    Reg64 input(std::size_t index) const { return Reg64{registers_.inputs[index]}; }
    Reg64 end_of(std::size_t stream) const { return Reg64{registers_.free_general[1 + stream]}; }

    /// A ymm register, or the xmm half if that is enough for the lanes.
    Xmm vector(unsigned index, storage lane) const {
        const int number = registers_.free_vector[index];
        return bytes_in(lane) * program_.lanes == ir::vector_program::vector_bytes ? Xmm{Ymm{number}} : Xmm{number};
    }

    Xmm scratch(unsigned index, storage lane) const { return vector(program_.register_count + index, lane); }
    static Xmm half(const Xmm& whole) { return Xmm{whole.getIdx()}; }

    Xbyak::Address element(const ir::vector_step& step) const {
        const int size = static_cast<int>(bytes_in(step.source));
        return code_.ptr[end_of(step.stream) + index_ * size + (program_.elements_offset + step.number * size)];
    }

    void emit(const ir::vector_step& step) {
        const Xmm left = vector(step.left, step.lane);
        if (step.what == op::store_element) return store(left, step);
        const Xmm result = vector(step.result, step.lane);
        switch (step.what) {
        case op::constant: return fill(result, step.lane, static_cast<std::uint64_t>(step.number));
        case op::parameter: return broadcast(result, step.lane, registers_.inputs[step.number]);
        case op::phi:
            code_.mov(index_, 0x0706'0504'0302'0100);
            code_.vmovq(half(result), index_);
            return code_.vpmovzxbd(result, half(result));
        case op::load_element: return load(result, step);
        case op::convert: return convert(result, step);
        case op::absolute: return code_.vpabsd(result, left);
        case op::square_root:
            return step.lane == storage::float32 ? code_.vsqrtps(result, left) : code_.vsqrtpd(result, left);
        default:
            if (!step.right) return shift(step, result, left);
            return combine(step.what, step.lane, result, left, vector(*step.right, step.lane));
        }
    }

    void fill(const Xmm& result, storage lane, std::uint64_t bits) {
        if (bits == 0) return code_.vpxor(half(result), half(result), half(result));
        code_.mov(index_, bits);
        code_.vmovq(half(result), index_);
        spread(result, lane, half(result));
    }

    void broadcast(const Xmm& result, storage lane, int source) {
        if (lane == storage::float32 || lane == storage::float64) return spread(result, lane, Xmm{source});
        code_.vmovq(half(result), Reg64{source});
        spread(result, lane, half(result));
    }

    void spread(const Xmm& result, storage lane, const Xmm& first) {
        switch (bytes_in(lane)) {
        case 1: return code_.vpbroadcastb(result, first);
        case 2: return code_.vpbroadcastw(result, first);
        case 4: return code_.vpbroadcastd(result, first);
        default: return code_.vpbroadcastq(result, first);
        }
    }

    void load(const Xmm& result, const ir::vector_step& step) {
        if (bytes_in(step.source) == bytes_in(step.lane)) return code_.vmovdqu(result, element(step));
        if (step.source == storage::int8) return code_.vpmovsxbd(result, element(step));
        if (step.source == storage::int16) return code_.vpmovsxwd(result, element(step));
        code_.vpmovzxwd(result, element(step));
    }

    /// Packing saturates, so narrow values are first extended by their own signs.
    void store(const Xmm& stored, const ir::vector_step& step) {
        const unsigned size = bytes_in(step.source);
        if (size == bytes_in(step.lane)) return code_.vmovdqu(element(step), stored);
        const Xmm whole = scratch(0, step.lane);
        const Xmm packed = half(whole);
        const Xmm upper = whole.isYMM() ? half(scratch(1, step.lane)) : packed;
        code_.vpslld(whole, stored, static_cast<std::uint8_t>(32 - 8 * size));
        code_.vpsrad(whole, whole, static_cast<std::uint8_t>(32 - 8 * size));
        if (whole.isYMM()) code_.vextracti128(upper, Ymm{whole.getIdx()}, 1);
        code_.vpackssdw(packed, packed, upper);
        if (size == 1) code_.vpacksswb(packed, packed, packed);
        switch (size * program_.lanes) {
        case 4: return code_.vmovd(element(step), packed);
        case 8: return code_.vmovq(element(step), packed);
        default: return code_.vmovdqu(element(step), packed);
        }
    }

    void convert(const Xmm& result, const ir::vector_step& step) {
        const Xmm source = vector(step.left, step.source);
        if (step.source == storage::float32) return code_.vcvtps2pd(result, source);
        if (step.source == storage::float64) return code_.vcvtpd2ps(result, source);
        if (step.lane == storage::int64) return code_.vpmovsxdq(result, source);
        step.lane == storage::float32 ? code_.vcvtdq2ps(result, source) : code_.vcvtdq2pd(result, source);
    }

    void shift(const ir::vector_step& step, const Xmm& result, const Xmm& left) {
        const auto count = static_cast<std::uint8_t>(step.number);
        const bool is_long = step.lane == storage::int64;
        if (step.what == op::shift_right) return code_.vpsrad(result, left, count);
        if (step.what == op::shift_left) {
            return is_long ? code_.vpsllq(result, left, count) : code_.vpslld(result, left, count);
        }
        is_long ? code_.vpsrlq(result, left, count) : code_.vpsrld(result, left, count);
    }

    void combine(op what, storage lane, const Xmm& result, const Xmm& left, const Xmm& right) {
        if (lane == storage::int64 && (what == op::minimum || what == op::maximum)) {
            const int number = scratch(0, lane).getIdx();
            const Xmm takes_right = result.isYMM() ? Xmm{Ymm{number}} : Xmm{number};
            code_.vpcmpgtq(takes_right, what == op::minimum ? left : right, what == op::minimum ? right : left);
            return code_.vpblendvb(result, left, right, takes_right);
        }
        if (lane == storage::float32 || lane == storage::float64) {
            using instruction = void (assembler::*)(const Xmm&, const Xbyak::Operand&, const Xbyak::Operand&);
            const auto either = [&](instruction floats, instruction doubles) {
                (code_.*(lane == storage::float32 ? floats : doubles))(result, left, right);
            };
            if (what == op::add) return either(&assembler::vaddps, &assembler::vaddpd);
            if (what == op::subtract) return either(&assembler::vsubps, &assembler::vsubpd);
            if (what == op::multiply) return either(&assembler::vmulps, &assembler::vmulpd);
            if (what == op::divide) return either(&assembler::vdivps, &assembler::vdivpd);
        }
        (code_.*integer_instruction(what, bytes_in(lane)))(result, left, right);
    }

    using integer_form = void (assembler::*)(const Xmm&, const Xmm&, const Xbyak::Operand&);

    static integer_form integer_instruction(op what, unsigned size) {
        const auto by_size = [&](integer_form bytes, integer_form shorts, integer_form ints, integer_form longs) {
            return size == 1 ? bytes : size == 2 ? shorts : size == 4 ? ints : longs;
        };
        using a = assembler;
        switch (what) {
        case op::add: return by_size(&a::vpaddb, &a::vpaddw, &a::vpaddd, &a::vpaddq);
        case op::subtract: return by_size(&a::vpsubb, &a::vpsubw, &a::vpsubd, &a::vpsubq);
        case op::multiply: return size == 2 ? &a::vpmullw : &a::vpmulld;
        case op::bit_and: return &a::vpand;
        case op::bit_or: return &a::vpor;
        case op::bit_xor: return &a::vpxor;
        case op::minimum: return &a::vpminsd;
        case op::maximum: return &a::vpmaxsd;
        case op::shift_left: return size == 4 ? &a::vpsllvd : &a::vpsllvq;
        case op::shift_right: return &a::vpsravd;
        case op::unsigned_shift_right: return size == 4 ? &a::vpsrlvd : &a::vpsrlvq;
        default: throw abandoned{"a vector step has no instruction"};
        }
    }

    /// Folds the upper half onto the lower until one lane is left.
    void reduce(const ir::vector_step& step) {
        const Xmm whole = vector(step.left, step.lane);
        const Xmm lower = half(whole);
        const Xmm upper = half(scratch(1, step.lane));
        if (whole.isYMM()) {
            code_.vextracti128(upper, Ymm{whole.getIdx()}, 1);
            combine(step.what, step.lane, lower, lower, upper);
        }
        for (std::uint8_t bytes = 8; bytes >= bytes_in(step.lane); bytes /= 2) {
            code_.vpsrldq(upper, lower, bytes);
            combine(step.what, step.lane, lower, lower, upper);
        }
        const Reg64 result{registers_.result};
        step.lane == storage::int64 ? code_.vmovq(result, lower) : code_.vmovd(result.cvt32(), lower);
    }

    assembler& code_;
    const ir::vector_program& program_;
    const vector_loop_registers& registers_;
    /// Scratch during the setup.
    Reg64 index_;
};

}  // namespace vector_emission

VMKIT_DECL vector_loop_needs needs_of_vector_loop(const ir::node& loop) {
    const ir::vector_program& program = ir::vector_program::of(loop);
    return {static_cast<unsigned>(program.streams.size()) + 1,
            program.register_count + vector_emission::scratch_vectors};
}

VMKIT_DECL void emit_vector_loop(assembler& code, const ir::node& loop, const vector_loop_registers& registers) {
    vector_emission::emitter{code, loop, registers}.emit();
}

}  // namespace vmkit::compiler::x64
