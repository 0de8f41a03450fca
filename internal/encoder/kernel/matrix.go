package kernel

import "math"

// A Matrix is a linear layer. In and Out are multiples of 32, and In is at most 1536.
type Matrix struct {
	In, Out int
	// Weights holds panels of 32 outputs. A panel has, for each pair of inputs, each output's
	// pair of weights, so that a tile reads memory from front to back.
	Weights []int8
	// A weight's value is its integer times the scales of its input and its output.
	InScales, OutScales []float32
	Bias                []float32
}

// Pack fills Weights and the scales from weights, which has a row of In values per output.
func (m *Matrix) Pack(weights []float32) {
	m.balance(weights)
	balanced, row := make([]float32, m.In), make([]int8, m.In)
	for out := range m.Out {
		for in, scale := range m.InScales {
			balanced[in] = weights[out*m.In+in] / scale
		}
		m.OutScales[out] = QuantizeWeights(row, balanced)
		column := m.from(out)
		for in, weight := range row {
			column[in/2*2*panelWidth+in%2] = weight
		}
	}
}

// balance moves half of each input's magnitude from the weights to the activations, which have
// bits to spare. Otherwise a few inputs with large weights would coarsen every row.
func (m *Matrix) balance(weights []float32) {
	for in := range m.InScales {
		largest := float32(tiny)
		for out := range m.Out {
			largest = max(largest, weights[out*m.In+in], -weights[out*m.In+in])
		}
		m.InScales[in] = float32(math.Sqrt(float64(largest)))
	}
}

// from returns the weights, starting at an output's first.
func (m *Matrix) from(out int) []int8 {
	return m.Weights[out/panelWidth*panelWidth*m.In+out%panelWidth*2:]
}

// QuantizeWeights rounds src to 8 bits, and returns the scale that turns dst back into src.
func QuantizeWeights(dst []int8, src []float32) float32 {
	return quantizeTo(dst, src, math.MaxInt8)
}

// Scratch is working space for Multiply.
type Scratch struct {
	rows   []int16
	scales []float32
}

// NewScratch makes room for products of up to maxRows rows.
func NewScratch(maxRows int) *Scratch {
	return &Scratch{rows: make([]int16, maxRows*rowStride), scales: make([]float32, maxRows)}
}

// Multiply applies m to each row of src, and returns the part of dst that holds the results.
func (s *Set) Multiply(dst, src []float32, m *Matrix, scratch *Scratch) []float32 {
	count := len(src) / m.In
	dst = dst[:count*m.Out]
	for row := range count {
		scratch.scales[row] = s.quantize(scratch.rows[row*rowStride:][:m.In], src[row*m.In:][:m.In], m.InScales)
	}
	// Rows are shared out evenly, because a short tile would wait on its own sums.
	tiles := (count + s.tileRows - 1) / s.tileRows
	height := (count + tiles - 1) / tiles
	for out := 0; out < m.Out; out += s.tileColumns {
		panel := m.from(out)
		for row := 0; row < count; row += height {
			rowScales := scratch.scales[row:min(row+height, count)]
			s.tile(dst[row*m.Out+out:], m.Out, scratch.rows[row*rowStride:], rowScales, panel, m.In, m.OutScales[out:], m.Bias[out:])
		}
	}
	return dst
}
