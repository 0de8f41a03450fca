package quantity

import "github.com/cockroachdb/apd/v3"

// Plus adds two numbers as the decimals that they print as, so that 0.1 + 0.2 is 0.3.
func Plus(a, b float64) float64 { return decimally(apd.BaseContext.Add, a, b, a+b) }

// Times multiplies two numbers as the decimals that they print as.
func Times(a, b float64) float64 { return decimally(apd.BaseContext.Mul, a, b, a*b) }

// decimally falls back on the binary result, which is right for zeros and infinities.
func decimally(op func(z, x, y *apd.Decimal) (apd.Condition, error), a, b, binary float64) float64 {
	if a == 0 || b == 0 || b == 1 && binary == a {
		return binary
	}
	var x, y, z apd.Decimal
	_, errX := x.SetFloat64(a)
	_, errY := y.SetFloat64(b)
	_, errOp := op(&z, &x, &y)
	result, err := z.Float64()
	if errX != nil || errY != nil || errOp != nil || err != nil {
		return binary
	}
	return result
}
