package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// unroll is how many sums run side by side, to hide the time that one addition takes.
const unroll = 4

// fold runs step over n floats, a multiple of 32, and combines its sums with op into every lane.
// at gives the address in a slice of the floats that the step is to take.
func fold(n reg.Register, op func(...Op), step func(sum reg.VecVirtual, at func(Mem) Mem)) reg.VecVirtual {
	sums := zeros(unroll)
	loop(n, unroll*lanes, func(i reg.Register) {
		for j, sum := range sums {
			step(sum, func(slice Mem) Mem { return slice.Idx(i, 4).Offset(4 * lanes * j) })
		}
	})
	op(sums[1], sums[0], sums[0])
	op(sums[3], sums[2], sums[2])
	op(sums[2], sums[0], sums[0])
	reduce(sums[0], op)
	return sums[0]
}

func quantize() {
	function("quantizeAVX2", "func(dst []int16, src, inScales []float32) float32")
	dst, src, inScales, n := base("dst"), base("src"), base("inScales"), length("src")
	largest := fold(n, VMAXPS, func(largest reg.VecVirtual, at func(Mem) Mem) {
		v := load(at(src))
		VMULPS(at(inScales), v, v)
		VMAXPS(abs(v), largest, largest)
	})
	VMAXPS(constant(tiny), largest, largest)
	factor := load(constant(maxActivation))
	VDIVPS(largest, factor, factor)
	loop(n, 2*lanes, func(i reg.Register) {
		halves := [2]reg.VecVirtual{YMM(), YMM()}
		for j, v := range halves {
			VMOVUPS(src.Idx(i, 4).Offset(4*lanes*j), v)
			VMULPS(inScales.Idx(i, 4).Offset(4*lanes*j), v, v)
			VMULPS(factor, v, v)
			VCVTPS2DQ(v, v)
		}
		packed := YMM()
		VPACKSSDW(halves[1], halves[0], packed)
		VPERMQ(U8(0xd8), packed, packed) // Packing interleaves the two by 128 bits.
		VMOVDQU(packed, dst.Idx(i, 2))
	})
	VDIVPS(constant(maxActivation), largest, largest)
	returnFloat(largest.AsX())
}

func returnFloat(v reg.Register) {
	VZEROUPPER()
	Store(v, ReturnIndex(0))
	RET()
}

func dot() {
	function("dotAVX2", "func(a, b []float32) float32")
	a, b, n, i := base("a"), base("b"), length("a"), length("a")
	total := zero()
	ANDQ(I8(-unroll*lanes), i)
	JZ(LabelRef("tail"))
	VMOVAPS(fold(i, VADDPS, func(sum reg.VecVirtual, at func(Mem) Mem) {
		VFMADD231PS(at(b), load(at(a)), sum)
	}), total)
	Label("tail")
	CMPQ(i, n)
	JGE(LabelRef("done"))
	x := XMM()
	VMOVSS(a.Idx(i, 4), x)
	VFMADD231SS(b.Idx(i, 4), x, total.AsX())
	INCQ(i)
	JMP(LabelRef("tail"))
	Label("done")
	returnFloat(total.AsX())
}

// gelu is max(x, 0) - |x| erfc(|x|/√2) / 2, with erfc(z) = 1 / p(z)^16 (Abramowitz and Stegun, 7.1.28).
func gelu() {
	function("geluAVX2", "func(x []float32)")
	x, n, nought := base("x"), length("x"), zero()
	loop(n, lanes, func(i reg.Register) {
		v := load(x.Idx(i, 4))
		z := abs(v)
		VMULPS(constant(1/math.Sqrt2), z, z)
		VMINPS(constant(6), z, z) // erfc is nil by here, and denormal numbers are slow.
		p := polynomial(z, 0.0000430638, 0.0002765672, 0.0001520143, 0.0092705272, 0.0422820123, 0.0705230784, 1)
		for range 4 {
			VMULPS(p, p, p)
		}
		VDIVPS(p, z, z)
		VMAXPS(nought, v, v)
		VFNMADD231PS(constant(1/math.Sqrt2), z, v)
		VMOVUPS(v, x.Idx(i, 4))
	})
	finish()
}

func addNorm() {
	function("addNormAVX2", "func(x, residual, gain, bias []float32)")
	x, residual, gain, bias, n := base("x"), base("residual"), base("gain"), base("bias"), length("x")
	count := zero()
	VCVTSI2SSQ(n, count.AsX(), count.AsX())
	VBROADCASTSS(count.AsX(), count)
	mean := fold(n, VADDPS, func(sum reg.VecVirtual, at func(Mem) Mem) {
		v := load(at(x))
		VADDPS(at(residual), v, v)
		VMOVUPS(v, at(x))
		VADDPS(v, sum, sum)
	})
	VDIVPS(count, mean, mean)
	spread := fold(n, VADDPS, func(sum reg.VecVirtual, at func(Mem) Mem) {
		v := YMM()
		VSUBPS(at(x), mean, v)
		VFMADD231PS(v, v, sum)
	})
	VDIVPS(count, spread, spread)
	VADDPS(constant(normEpsilon), spread, spread)
	VSQRTPS(spread, spread)
	scale := load(constant(1))
	VDIVPS(spread, scale, scale)
	loop(n, lanes, func(i reg.Register) {
		v := load(x.Idx(i, 4))
		VSUBPS(mean, v, v)
		VMULPS(scale, v, v)
		VMULPS(gain.Idx(i, 4), v, v)
		VADDPS(bias.Idx(i, 4), v, v)
		VMOVUPS(v, x.Idx(i, 4))
	})
	finish()
}
