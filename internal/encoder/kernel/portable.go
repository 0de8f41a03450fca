package kernel

import (
	"math"
	"slices"
)

var portable = &Set{
	Name:     "portable",
	Dot:      dot,
	GELU:     gelu,
	AddNorm:  addNorm,
	Attend:   attend,
	quantize: quantize,
	tile:     tile, tileRows: 2, tileColumns: 4,
}

func dot(a, b []float32) (sum float32) {
	b = b[:len(a)]
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

func gelu(x []float32) {
	for i, v := range x {
		x[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
}

func addNorm(x, residual, gain, bias []float32) {
	var mean float32
	for i := range x {
		x[i] += residual[i]
		mean += x[i]
	}
	mean /= float32(len(x))
	for i := range x {
		x[i] -= mean
	}
	scale := float32(1 / math.Sqrt(float64(dot(x, x))/float64(len(x))+normEpsilon))
	for i := range x {
		x[i] = x[i]*scale*gain[i] + bias[i]
	}
}

func attend(out, query, keys, values, scores []float32, stride int) {
	for i := range scores {
		scores[i] = dot(query[:HeadSize], keys[i*stride:])
	}
	highest := slices.Max(scores)
	var total float32
	for i, score := range scores {
		scores[i] = float32(math.Exp(float64(score-highest) / math.Sqrt(HeadSize)))
		total += scores[i]
	}
	clear(out[:HeadSize])
	for i, score := range scores {
		weight := score / total
		for j, value := range values[i*stride:][:HeadSize] {
			out[j] += weight * value
		}
	}
}

func quantize(dst []int16, src, inScales []float32) float32 {
	var scaled [maxDepth]float32
	for i, v := range src {
		scaled[i] = v * inScales[i]
	}
	return quantizeTo(dst, scaled[:len(src)], maxActivation)
}

func quantizeTo[T int8 | int16](dst []T, src []float32, limit float32) float32 {
	largest := float32(tiny)
	for _, v := range src {
		largest = max(largest, v, -v)
	}
	factor := limit / largest
	for i, v := range src {
		dst[i] = T(math.RoundToEven(float64(v * factor)))
	}
	return largest / limit
}

// tile works on two rows with each multiplication, by keeping one in each half of an int64.
func tile(out []float32, outStride int, rows []int16, rowScales []float32, panel []int8, depth int, scales, bias []float32) {
	first, last := rows[:depth], rows[(len(rowScales)-1)*rowStride:][:depth]
	var s0, s1, s2, s3 int64
	for i := 0; i < len(first)-1; i += 2 {
		x, y := int64(first[i])+int64(last[i])<<32, int64(first[i+1])+int64(last[i+1])<<32
		w := (*[8]int8)(panel[i*panelWidth:])
		s0 += x*int64(w[0]) + y*int64(w[1])
		s1 += x*int64(w[2]) + y*int64(w[3])
		s2 += x*int64(w[4]) + y*int64(w[5])
		s3 += x*int64(w[6]) + y*int64(w[7])
	}
	for column, sums := range [...]int64{s0, s1, s2, s3} {
		for row, rowScale := range rowScales {
			sum := int32(sums)
			out[row*outStride+column] = float32(sum)*rowScale*scales[column] + bias[column]
			sums = (sums - int64(sum)) >> 32
		}
	}
}
