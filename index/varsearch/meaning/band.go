package meaning

import (
	"math"
	"slices"
	"strconv"
)

// A Band is an inclusive interval of ages, money, years or anything else counted.
type Band struct {
	Low, High float64
	// Strict is set where "over" or "under" excluded the written bound, as people seldom mean to.
	Strict bool
}

// The keys of bands.
const (
	AgeBand    = "#age"
	moneyBand  = "#money"
	yearBand   = "#year"
	gradeBand  = "#grade"
	numberBand = "#"
)

// A bare number between these is a calendar year, and one above them is most likely money.
const minYear, maxYear = 1800, 2100

func isYear(n float64) bool { return n >= minYear && n <= maxYear }

func (b *Band) String() string {
	return strconv.FormatFloat(b.Low, 'f', -1, 64) + ".." + strconv.FormatFloat(b.High, 'f', -1, 64)
}

// isScale reports whether the band is the "1,000" of "per 1,000".
func (b *Band) isScale() bool {
	return b.Low == b.High && b.Low >= 1 && math.Pow(10, math.Round(math.Log10(b.Low))) == b.Low
}

// A Likeness says how well two terms agree.
type Likeness int

// The degrees of likeness.
const (
	Unlike Likeness = iota
	Roughly
	Same
)

// LastYearOfChildhood is the lowest age at which statistics stop counting all children.
const LastYearOfChildhood = 14

// namedAges gives the widest and the narrowest band that each word for an age may stand for.
var namedAges = map[string]struct{ wide, narrow Band }{
	Child:        {Band{Low: 0, High: 19}, Band{Low: 7, High: 4}},
	"youth":      {Band{Low: 14, High: 29}, Band{Low: 18, High: 24}},
	"teen":       {Band{Low: 10, High: 19}, Band{Low: 13, High: 17}},
	"adult":      {Band{Low: 15, High: math.Inf(1)}, Band{Low: 21, High: math.Inf(1)}},
	"workingage": {Band{Low: 15, High: 65}, Band{Low: 20, High: 59}},
	"fertileage": {Band{Low: 15, High: 50}, Band{Low: 16, High: 44}},
	"pastschool": {Band{Low: 18, High: math.Inf(1)}, Band{Low: 25, High: math.Inf(1)}},
	"elderly":    {Band{Low: 60, High: math.Inf(1)}, Band{Low: 66, High: math.Inf(1)}},
}

// Likeness compares two terms, whatever their polarity.
func (t Term) Likeness(other Term) Likeness {
	switch {
	case t.Band == nil && other.Band == nil:
		if t.Key == other.Key {
			return Same
		}
	case t.Band == nil:
		return other.fitsNamedAge(t.Key)
	case other.Band == nil:
		return t.fitsNamedAge(other.Key)
	case t.Key == other.Key || t.Key == numberBand || other.Key == numberBand:
		return t.Band.likeness(other.Band, t.Key == AgeBand || other.Key == AgeBand)
	}
	return Unlike
}

func (t Term) fitsNamedAge(name string) Likeness {
	if t.Key != AgeBand && t.Key != numberBand {
		return Unlike
	}
	named, found := namedAges[name]
	b := t.Band
	if name == Child && b.Low == 0 && (b.High == 17 || b.High == 18) {
		return Same
	}
	if name == Child && b.Low > 0 && b.High < LastYearOfChildhood {
		return Unlike // A few years of childhood stand for it only from birth, as in "child mortality".
	}
	if found && b.Low >= named.wide.Low && b.High <= named.wide.High && b.Low <= named.narrow.Low && b.High >= named.narrow.High {
		return Roughly
	}
	return Unlike
}

func (b *Band) likeness(other *Band, ages bool) Likeness {
	gap := distance(b.Low, other.Low) + distance(b.High, other.High)
	switch {
	case gap == 0:
		return Same
	case gap <= 2 && b.Low != b.High && max(b.Low, other.Low) > maxYear, gap == 1 && b.Low == 0 && b.High > maxYear:
		return Same // $35,000 to $49,999 is $35,000 to $50,000.
	case gap == 1 && (ages || isYear(b.Low) || isYear(b.High)) && (b.Strict || other.Strict):
		return Roughly
	}
	return Unlike
}

func distance(a, b float64) float64 {
	if a == b {
		return 0 // Also where both are infinite.
	}
	return math.Abs(a - b)
}

// readBands joins each number with the words that bound it and give its dimension.
func readBands(items []item) []item {
	built := slices.ContainsFunc(items, func(it item) bool { return it.key == "built" })
	out := make([]item, 0, len(items))
	for i := 0; i < len(items); i++ {
		n, found := numberOf(items[i].key)
		if !found {
			out = append(out, items[i])
			continue
		}
		b := bandReader{item: items[i], Band: Band{Low: n, High: n}}
		out = b.takeBefore(out)
		i += b.takeAfter(items[i+1:])
		if band, kept := b.finish(built); kept {
			out = append(out, band)
		}
	}
	return out
}

// A bandReader gathers what stands around one number.
type bandReader struct {
	item
	Band
	dimension, bound string
	between, ranged  bool
}

var (
	dimensions = map[string]string{"@age": AgeBand, "@years": AgeBand, "@dollar": moneyBand, "@grade": gradeBand}
	scales     = map[string]float64{"@thousand": 1e3, "@million": 1e6, "@billion": 1e9}
)

func (b *bandReader) takeBefore(before []item) []item {
	for len(before) > 0 {
		it := before[len(before)-1]
		switch it.key {
		case "@age", "@years", "@dollar", "@grade":
			b.dimension = dimensions[it.key]
		case "@under", "@over", "@atleast", "@atmost":
			b.bound = it.key
		case "@ormore", "@orless": // "Married and over 65".
			b.bound = map[string]string{"@ormore": "@over", "@orless": "@under"}[it.key]
		case "@between":
			b.between = true
		case "@of":
			if len(before) < 2 || before[len(before)-2].key != "@age" {
				return before
			}
		default:
			return before
		}
		b.text = join(it.text, b.text)
		before = before[:len(before)-1]
	}
	return before
}

// takeAfter returns how many of the items belong to the band.
func (b *bandReader) takeAfter(after []item) int {
	for i := 0; i < len(after); i++ {
		switch it := after[i]; it.key {
		case "@age", "@years", "@dollar", "@grade":
			b.dimension = dimensions[it.key]
		case "@thousand", "@million", "@billion":
			if b.High *= scales[it.key]; b.Low < 1000 && b.Low*scales[it.key] <= b.High {
				b.Low *= scales[it.key]
			}
		case "@ormore", "@orless":
			b.bound = it.key
		case "@ordinal":
		case "@to", "@and":
			end := i + 1
			if end < len(after) && after[end].key == "@dollar" {
				end++
			}
			if end == len(after) || b.ranged || it.key == "@and" && !b.between {
				return i
			}
			high, found := numberOf(after[end].key)
			if !found {
				return i
			}
			b.text += " " + it.text
			b.High, b.ranged, i = high, true, end
		default:
			return i
		}
		b.text = join(b.text, after[i].text)
	}
	return len(after)
}

// finish applies the bound. A calendar year is dropped, unless it says when something was built.
func (b *bandReader) finish(built bool) (item, bool) {
	if b.dimension == "" && isYear(b.Low) && isYear(b.High) && len(b.key) == len("2006") {
		if !built {
			return item{}, false
		}
		b.dimension = yearBand
	}
	switch b.bound {
	case "@under":
		b.Band = Band{High: b.High - 1, Strict: true}
	case "@over":
		b.Band = Band{Low: b.Low + 1, High: math.Inf(1), Strict: true}
	case "@atmost", "@orless":
		b.Low = 0
	case "@atleast", "@ormore":
		b.High = math.Inf(1)
	}
	if b.dimension == AgeBand && b.Low == 0 && b.High <= 1 {
		b.key = Infant
		return b.item, true
	}
	b.key, b.bounds = numberBand, &b.Band
	if b.dimension != "" {
		b.key = b.dimension
	}
	return b.item, true
}
