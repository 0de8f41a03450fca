// Package kernel holds the arithmetic of a transformer's forward pass, in SIMD and in portable Go.
//
// Weights have 8 bits and activations 14. BERT's activations have outliers that 8 bits would
// flatten the rest for, and 16-bit products cannot saturate as those of VPMADDUBSW do.
package kernel

//go:generate go run -C gen . -out ../simd_amd64.s -stubs ../simd_amd64.go -pkg kernel

// The generator repeats these, and the tests against the portable set hold the two together.
const (
	// HeadSize is the width of an attention head.
	HeadSize = 32
	// maxDepth and maxActivation keep a row's sum within an int32.
	maxDepth      = 1536
	maxActivation = 8191
	// rowStride is padded so that the rows of a tile fall in different cache sets.
	rowStride   = maxDepth + 32
	panelWidth  = 32
	normEpsilon = 1e-12
	// tiny stands in for the magnitude of a row of zeros, which would be divided by.
	tiny = 1e-20
)

// A Set is the kernels for one kind of processor. They check no bounds, and lengths are
// positive multiples of 32 unless said otherwise.
type Set struct {
	Name string
	// Dot takes slices of any length, b no shorter than a.
	Dot func(a, b []float32) float32
	// GELU works in place.
	GELU func(x []float32)
	// AddNorm replaces x by the layer normalisation of x + residual.
	AddNorm func(x, residual, gain, bias []float32)
	// Attend writes one head's output for one query. There are len(scores) keys and values, stride
	// apart; scores is working space, with the capacity for its length rounded up to 8.
	Attend func(out, query, keys, values, scores []float32, stride int)

	// quantize rounds src times inScales, and returns the scale that turns dst back into that.
	quantize func(dst []int16, src, inScales []float32) float32
	// tile multiplies len(rowScales) rows by tileColumns columns of a panel.
	tile                  func(out []float32, outStride int, rows []int16, rowScales []float32, panel []int8, depth int, scales, bias []float32)
	tileRows, tileColumns int
}

// Best is the fastest set that this processor runs.
var Best = supported()[0]
