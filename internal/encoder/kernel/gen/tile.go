package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A tiler makes a matrix kernel that is two vectors wide, and as high as the registers allow.
type tiler struct {
	name           string
	lanes, maxRows int
	vector         func() reg.VecVirtual
	xor            func(...Op)
	// accumulate adds the products of pairs of int16s to a sum of int32s.
	accumulate func(weights, inputs, sum reg.VecVirtual)
}

var (
	avx2 = tiler{"tileAVX2", 8, 6, YMM, VXORPS, func(weights, inputs, sum reg.VecVirtual) {
		products := YMM()
		VPMADDWD(weights, inputs, products)
		VPADDD(products, sum, sum)
	}}
	vnni = tiler{"tileVNNI", 16, 14, ZMM, VPXORD, func(weights, inputs, sum reg.VecVirtual) {
		VPDPWSSD(weights, inputs, sum)
	}}
)

// prefetchDistance is in bytes. Weights are too many to stay in a core's own cache.
const prefetchDistance = 4096

type tileArguments struct {
	out, rows, rowScales, panel, scales, bias Mem
	outStride, depth                          reg.Register
}

// tile emits a body for each height, since sums must have registers of their own.
func (t tiler) tile() {
	function(t.name, "func(out []float32, outStride int, rows []int16, rowScales []float32, panel []int8, depth int, scales, bias []float32)")
	args := tileArguments{
		base("out"), base("rows"), base("rowScales"), base("panel"), base("scales"), base("bias"),
		floatStride("outStride"), Load(Param("depth"), GP64()),
	}
	height := length("rowScales")
	for rows := t.maxRows; rows > 0; rows-- {
		lower := newLabel("lower")
		CMPQ(height, U8(rows))
		JNE(LabelRef(lower))
		t.store(args, t.sum(args, rows))
		finish()
		Label(lower)
	}
	RET()
}

func (t tiler) sum(args tileArguments, rows int) [][2]reg.VecVirtual {
	sums := make([][2]reg.VecVirtual, rows)
	for row := range sums {
		for half := range 2 {
			v := t.vector()
			t.xor(v, v, v)
			sums[row][half] = v
		}
	}
	loop(args.depth, 2, func(reg.Register) {
		PREFETCHT0(args.panel.Offset(prefetchDistance))
		weights := [2]reg.VecVirtual{t.vector(), t.vector()}
		for half, w := range weights {
			VPMOVSXBW(args.panel.Offset(half*2*t.lanes), w)
		}
		for row := range sums {
			inputs := t.vector()
			VPBROADCASTD(args.rows.Offset(2*row*rowStride), inputs)
			for half, w := range weights {
				t.accumulate(w, inputs, sums[row][half])
			}
		}
		ADDQ(U8(2*panelWidth), args.panel.Base)
		ADDQ(U8(4), args.rows.Base)
	})
	return sums
}

// store does not fuse its multiplications, so that it rounds as the portable tile does.
func (t tiler) store(args tileArguments, sums [][2]reg.VecVirtual) {
	for row := range sums {
		rowScale := t.vector()
		VBROADCASTSS(args.rowScales.Offset(4*row), rowScale)
		for half, sum := range sums[row] {
			offset := half * 4 * t.lanes
			VCVTDQ2PS(sum, sum)
			VMULPS(rowScale, sum, sum)
			VMULPS(args.scales.Offset(offset), sum, sum)
			VADDPS(args.bias.Offset(offset), sum, sum)
			VMOVUPS(sum, args.out.Offset(offset))
		}
		ADDQ(args.outStride, args.out.Base)
	}
}
