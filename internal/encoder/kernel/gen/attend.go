package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const headVectors = headSize / lanes

func attend() {
	function("attendAVX2", "func(out, query, keys, values, scores []float32, stride int)")
	scores, n, stride := base("scores"), length("scores"), floatStride("stride")
	highest := scoreKeys(scores, n, stride)
	loop(n, lanes, func(i reg.Register) {
		v := load(scores.Idx(i, 4))
		VSUBPS(highest, v, v)
		VMULPS(constant(float32(math.Log2E/math.Sqrt(headSize))), v, v)
		VMOVUPS(exp2(v), scores.Idx(i, 4))
	})
	mixValues(scores, n, stride)
	finish()
}

// scoreKeys stores the query's product with each key, and returns the highest.
func scoreKeys(scores Mem, n, stride reg.Register) reg.VecVirtual {
	query, keys := base("query"), base("keys")
	var parts [headVectors]reg.VecVirtual
	for j := range parts {
		parts[j] = load(query.Offset(4 * lanes * j))
	}
	highest := load(constant(-math.MaxFloat32))
	loop(n, 1, func(i reg.Register) {
		score := zero()
		for j, part := range parts {
			VFMADD231PS(keys.Offset(4*lanes*j), part, score)
		}
		reduce(score, VADDPS)
		VMAXPS(score, highest, highest)
		VMOVSS(score.AsX(), scores.Idx(i, 4))
		ADDQ(stride, keys.Base)
	})
	return highest
}

// exp2 raises 2 to x <= 0: a Taylor series for the fraction, and the rest added to the exponent.
func exp2(x reg.VecVirtual) reg.VecVirtual {
	const l = math.Ln2
	VMAXPS(constant(-60), x, x) // Keeps the exponent from wrapping.
	whole, rounded := YMM(), YMM()
	VCVTPS2DQ(x, whole)
	VCVTDQ2PS(whole, rounded)
	VSUBPS(rounded, x, x)
	power := polynomial(x, l*l*l*l*l/120, l*l*l*l/24, l*l*l/6, l*l/2, l, 1)
	VPSLLD(U8(23), whole, whole)
	VPADDD(whole, power, power)
	return power
}

// mixValues writes the weighted mean of the values.
func mixValues(weights Mem, n, stride reg.Register) {
	out, values := base("out"), base("values")
	sums, total := zeros(headVectors), zero()
	loop(n, 1, func(i reg.Register) {
		weight := YMM()
		VBROADCASTSS(weights.Idx(i, 4), weight)
		VADDPS(weight, total, total)
		for j, sum := range sums {
			VFMADD231PS(values.Offset(4*lanes*j), weight, sum)
		}
		ADDQ(stride, values.Base)
	})
	for j, sum := range sums {
		VDIVPS(total, sum, sum)
		VMOVUPS(sum, out.Offset(4*lanes*j))
	}
}
