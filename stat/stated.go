package stat

// A Hedge is how loosely a figure was put.
type Hedge string

// The hedges. A figure without one is taken at its written precision.
const (
	HedgeAbout   Hedge = "about"
	HedgeOver    Hedge = "over"
	HedgeAtLeast Hedge = "at_least"
	HedgeUnder   Hedge = "under"
	HedgeAtMost  Hedge = "at_most"
	HedgeNearly  Hedge = "nearly"
	HedgeRange   Hedge = "range"

	HedgeJustOver  Hedge = "just_over"
	HedgeJustUnder Hedge = "just_under"
)

// A Direction is a sign that is put in words.
type Direction string

// A fall makes the stated value negative: "fell by 2%" is -2. A deficit leaves it as written.
const (
	DirectionRise    Direction = "rise"
	DirectionFall    Direction = "fall"
	DirectionDeficit Direction = "deficit"
)

// Prices says what a sum of money is measured in. It is empty where the words do not say.
type Prices string

// Each year's own prices, those of a base year, or purchasing power parity.
const (
	PricesCurrent  Prices = "current"
	PricesConstant Prices = "constant"
	PricesPPP      Prices = "ppp"
)

// Stated is a figure as a text gives it, in base units. Percentages are in points.
type Stated struct {
	// Value is nil when the text holds no readable figure.
	Value *float64 `json:"value"`
	// Unit is "" for a plain number, else a short spelling: "%", "pp", "USD", "per 1000", "t per person".
	Unit string `json:"unit"`
	// Exact is Value as a decimal, free of binary rounding.
	Exact string `json:"exact,omitempty"`
	Hedge Hedge  `json:"hedge,omitempty"`
	// Low and High are the bounds that a hedge or a range sets. A range's Value is its middle.
	Low  *float64 `json:"low,omitempty"`
	High *float64 `json:"high,omitempty"`
	// Step is the worth of the last written digit: 100,000 for "39.5 million".
	Step float64 `json:"step,omitempty"`
	// Rounding is the worth of the last digit before a whole number's trailing zeros: 1,000 for "39,000".
	Rounding  float64   `json:"rounding,omitempty"`
	Direction Direction `json:"direction,omitempty"`
	Prices    Prices    `json:"prices,omitempty"`
	// Of is "people" or "births" where the words say who is counted, or whom a rate is taken over.
	Of string `json:"of,omitempty"`
}

// Tolerances decide when two figures agree. Each is a share of the figure.
type Tolerances struct {
	// Revision is allowed beyond half of the last written digit.
	Revision float64 `json:"revision"`
	// HalfDigitCap limits that half digit, percentages aside.
	HalfDigitCap float64 `json:"half_digit_cap"`
	// TrailingZeroCap limits the rounding that a whole number's trailing zeros stand for.
	TrailingZeroCap float64 `json:"trailing_zero_cap"`
	// About is the least agreement that "about" gives.
	About float64 `json:"about"`
	// Close is how far past agreement a figure is too near to call wrong.
	Close float64 `json:"close"`
}

// DefaultTolerances returns the figures that docs/verdicts.md explains.
func DefaultTolerances() Tolerances {
	return Tolerances{Revision: 0.005, HalfDigitCap: 0.15, TrailingZeroCap: 0.05, About: 0.05, Close: 0.03}
}
