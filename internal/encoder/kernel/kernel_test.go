package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

type source struct{ *rand.Rand }

func seeded() source { return source{rand.New(rand.NewPCG(1, 2))} }

func (s source) floats(n int, spread float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(s.NormFloat64() * spread)
	}
	return x
}

func pack(weights, bias []float32) *Matrix {
	in, out := len(weights)/len(bias), len(bias)
	m := &Matrix{In: in, Out: out, Weights: make([]int8, in*out), InScales: make([]float32, in), OutScales: make([]float32, out), Bias: bias}
	m.Pack(weights)
	return m
}

func eachSet(t *testing.T, test func(*testing.T, *Set, source)) {
	for _, set := range supported() {
		t.Run(set.Name, func(t *testing.T) { test(t, set, seeded()) })
	}
}

func assertNear(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	for i, w := range want {
		if !(math.Abs(float64(got[i]-w)) <= tolerance*max(1, math.Abs(float64(w)))) {
			t.Fatalf("value %d of %d is %g, want %g", i, len(want), got[i], w)
		}
	}
}

func TestMultiplyAtEveryHeight(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random source) {
		for rows := 1; rows <= 30; rows++ {
			in, out := 32*(1+random.IntN(maxDepth/32)), 32*(1+random.IntN(3))
			weights, x := random.floats(in*out, 1/math.Sqrt(float64(in))), random.floats(rows*in, 1)
			m := pack(weights, random.floats(out, 1))
			exact := make([]float32, rows*out)
			for i := range exact {
				exact[i] = dot(x[i/out*in:][:in], weights[i%out*in:]) + m.Bias[i%out]
			}
			got := make([]float32, (rows+1)*out)
			set.Multiply(got, x, m, NewScratch(rows))
			assertNear(t, got, exact, 0.05)
			assertNear(t, got, portable.Multiply(exact, x, m, NewScratch(rows)), 1e-6)
			assertNear(t, got[rows*out:], make([]float32, out), 0)
		}
	})
}

func TestMultiplyAtTheExtremes(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, _ source) {
		m := pack(slices.Repeat([]float32{1}, 32*maxDepth), make([]float32, 32))
		for _, v := range []float32{1, -1, 0} {
			got := set.Multiply(make([]float32, 2*32), slices.Repeat([]float32{v}, 2*maxDepth), m, NewScratch(2))
			assertNear(t, got, slices.Repeat([]float32{v * maxDepth}, 2*32), 1e-6)
		}
	})
}

func TestAnOutlierDoesNotFlattenItsRow(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random source) {
		x, identity := random.floats(32, 1), make([]float32, 32*32)
		x[5] = -100
		for i := range 32 {
			identity[i*33] = 1
		}
		assertNear(t, set.Multiply(make([]float32, 32), x, pack(identity, make([]float32, 32)), NewScratch(1)), x, 0.01)
	})
}

func TestDotAtEveryLength(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random source) {
		for n := range 130 {
			a, b := random.floats(n, 1), random.floats(n+1, 1)
			assertNear(t, []float32{set.Dot(a, b)}, []float32{dot(a, b)}, 1e-5)
		}
	})
}

func TestGELU(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random source) {
		got := slices.Concat([]float32{1, -1, 0, 1e9}, random.floats(1020, 2), random.floats(1024, 50))
		want := slices.Clone(got)
		set.GELU(got)
		gelu(want)
		assertNear(t, got, want, 1e-5)
		assertNear(t, got, []float32{0.841345, -0.158655, 0, 1e9}, 1e-5)
	})
}

func TestAddNorm(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random source) {
		for _, spread := range []float64{0, 0.01, 1, 100} {
			got, residual, gain, bias := random.floats(384, spread), random.floats(384, spread), random.floats(384, 1), random.floats(384, 1)
			want := slices.Clone(got)
			set.AddNorm(got, residual, gain, bias)
			addNorm(want, residual, gain, bias)
			assertNear(t, got, want, 1e-5)
		}
	})
}

func TestAttend(t *testing.T) {
	eachSet(t, func(t *testing.T, set *Set, random source) {
		const stride = 3 * HeadSize
		for n := 1; n <= 40; n++ {
			query, keys, values := random.floats(HeadSize, float64(n*n)/20), random.floats(n*stride, 1), random.floats(n*stride, 1)
			leftovers := slices.Repeat([]float32{float32(math.NaN())}, 40)
			got, want := random.floats(HeadSize, 1), make([]float32, HeadSize)
			set.Attend(got, query, keys, values, leftovers[:n], stride)
			attend(want, query, keys, values, make([]float32, n), stride)
			assertNear(t, got, want, 1e-4)
		}
	})
}

func BenchmarkKernels(b *testing.B) {
	const tokens, width, wide = 12, 384, 1536
	random := seeded()
	m, scratch := pack(random.floats(width*wide, 1), random.floats(wide, 1)), NewScratch(tokens)
	x, y, out := random.floats(tokens*width, 1), random.floats(tokens*width, 1), make([]float32, tokens*wide)
	for _, set := range supported() {
		for _, kernel := range []struct {
			name string
			run  func()
		}{
			{"Multiply12x384x1536", func() { set.Multiply(out, x, m, scratch) }},
			{"Quantize1536", func() { set.quantize(scratch.rows, x[:wide], y) }},
			{"GELU1536", func() { set.GELU(out[:copy(out, x[:wide])]) }},
			{"AddNorm384", func() { set.AddNorm(out[:width], x, y, y) }},
			{"Attend12", func() { set.Attend(out, x, x, y, out[width:][:tokens], width) }},
			{"Dot384", func() { set.Dot(x[:width], y) }},
		} {
			b.Run(fmt.Sprint(kernel.name, "/", set.Name), func(b *testing.B) {
				for b.Loop() {
					kernel.run()
				}
			})
		}
	}
}
