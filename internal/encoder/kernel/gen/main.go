// Command gen writes the kernel package's assembly. Being a module of its own keeps avo out of rigor's.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These repeat the kernel package's constants.
const (
	headSize      = 32
	maxActivation = 8191
	rowStride     = 1536 + 32
	panelWidth    = 32
	normEpsilon   = 1e-12
	tiny          = 1e-20
)

// lanes is the count of float32s in a YMM register.
const lanes = 8

func main() {
	ConstraintExpr("amd64")
	avx2.tile()
	vnni.tile()
	quantize()
	dot()
	gelu()
	addNorm()
	attend()
	Generate()
}

func function(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

func base(slice string) Mem            { return Mem{Base: Load(Param(slice).Base(), GP64())} }
func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }

// floatStride loads a parameter that counts float32s, as bytes.
func floatStride(name string) reg.Register {
	stride := Load(Param(name), GP64())
	SHLQ(U8(2), stride)
	return stride
}

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}

// loop emits: for i := 0; i < end; i += step { body(i) }. The body runs at least once.
func loop(end reg.Register, step int, body func(i reg.Register)) {
	i, top := GP64(), newLabel("loop")
	XORQ(i, i)
	Label(top)
	body(i)
	ADDQ(U32(step), i)
	CMPQ(i, end)
	JL(LabelRef(top))
}

var constants = map[float32]Mem{}

// constant returns memory that holds v in every lane.
func constant(v float32) Mem {
	if _, ok := constants[v]; !ok {
		constants[v] = GLOBL(fmt.Sprint("constant", len(constants)), RODATA|NOPTR)
		bits := uint64(math.Float32bits(v))
		for i := range lanes / 2 {
			DATA(8*i, U64(bits<<32|bits))
		}
	}
	return constants[v]
}

func load(m Mem) reg.VecVirtual {
	v := YMM()
	VMOVUPS(m, v)
	return v
}

func zeros(count int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, count)
	for i := range vectors {
		vectors[i] = zero()
	}
	return vectors
}

func zero() reg.VecVirtual {
	v := YMM()
	VXORPS(v, v, v)
	return v
}

// reduce combines the lanes of v with op, and leaves the result in all of them.
func reduce(v reg.VecVirtual, op func(...Op)) {
	other := YMM()
	VPERM2F128(U8(1), v, v, other)
	op(other, v, v)
	for _, order := range []U8{0x4e, 0xb1} {
		VPERMILPS(order, v, other)
		op(other, v, v)
	}
}

func abs(x Op) reg.VecVirtual {
	v := load(constant(float32(math.Copysign(0, -1))))
	VANDNPS(x, v, v)
	return v
}

// polynomial takes its coefficients from the highest power down.
func polynomial(x reg.VecVirtual, coefficients ...float32) reg.VecVirtual {
	sum := load(constant(coefficients[0]))
	for _, c := range coefficients[1:] {
		VFMADD213PS(constant(c), x, sum)
	}
	return sum
}
