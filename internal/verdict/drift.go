package verdict

import (
	"math"
	"slices"
	"strings"

	"rigor/internal/quantity"
	"rigor/stat"
)

const (
	// The likely movement is read from the last few windows of a history, and the plausible from many.
	likelyWindows, plausibleWindows = 5, 25
	// A series may plausibly move by surprise times its largest past move, or at the pace of its kind.
	surprise = 3
	// furthest is the ratio past which only a series that has moved so far before is thought able to.
	furthest = 7
)

type interval struct{ low, high float64 }

// A pace is how fast a kind of measure moves in a year: as a share of itself, or in its own unit
// where it is a change or a balance in percent.
type pace struct {
	likely, plausible float64
	// stock is set on a slow-moving level, which one date in a year gives as well as another.
	stock bool
}

func paceOf(f facet) pace {
	dcid, name := f.Variable.DCID, strings.ToLower(f.Variable.Name)
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(name, w) || strings.Contains(dcid, w) })
	}
	switch u := f.unit; {
	case f.inPoints():
		return pace{likely: 2, plausible: 5}
	case u.Dimension == quantity.Count && u.Power == 0 && f.Points[len(f.Points)-1].Value < 30: // Rare events.
		return pace{likely: 0.3, plausible: 1.5}
	case u.Change, has("nemploy", "Poverty", "poverty", "refugee"):
		return pace{likely: 0.15, plausible: 0.6}
	case u.Dimension == quantity.Area && has("land area", "surface area", "LandArea"):
		return pace{likely: 0, plausible: 0.002, stock: true}
	case has("life expectancy", "LifeExpectancy", "Median_Age"):
		return pace{likely: 0.005, plausible: 0.02, stock: true}
	case dcid == "Count_Person", dcid == "Count_Household", dcid == "Count_HousingUnit":
		return pace{likely: 0.015, plausible: 0.035, stock: true}
	case u.Dimension == quantity.Count && has("population", "Count_Person") && !has("mploy", "abor"):
		return pace{likely: 0.02, plausible: 0.1, stock: true}
	case u.Dimension == quantity.Ratio:
		return pace{likely: 0.05, plausible: 0.25}
	}
	return pace{likely: 0.08, plausible: 0.5}
}

func (f facet) inPoints() bool {
	return (f.unit.Change || f.unit.Balance) && f.unit.Dimension == quantity.Ratio
}

// drift returns where a series is likely to be some years after one of its points, and where it could plausibly be.
func drift(f facet, from stat.Point, years float64) (likely, plausible interval) {
	history := f.Points[:slices.Index(f.Points, from)+1]
	// A level that stays positive moves by ratios; anything else, by differences.
	byRatio := !f.inPoints() && !slices.ContainsFunc(history, func(p stat.Point) bool { return p.Value <= 0 })

	var usual interval
	var largest float64
	for i, move := range moves(history, years, byRatio) {
		if i < likelyWindows {
			usual = interval{min(usual.low, move), max(usual.high, move)}
		}
		largest = max(largest, math.Abs(move))
	}
	kind, scale := paceOf(f), years
	if !kind.stock { // Shocks partly cancel, where a trend adds up.
		scale = math.Sqrt(years)
	}
	if !byRatio && !f.inPoints() {
		scale *= max(1, math.Abs(from.Value))
	}
	if len(history) == 1 {
		usual = interval{-kind.likely * scale, kind.likely * scale}
	}
	reach := math.Hypot(surprise*largest, kind.plausible*scale)
	if !byRatio {
		return interval{from.Value + usual.low, from.Value + usual.high}, interval{from.Value - reach, from.Value + reach}
	}
	reach = min(reach, max(math.Log(furthest), 2*largest))
	return interval{from.Value * math.Exp(usual.low), from.Value * math.Exp(usual.high)},
		interval{from.Value * math.Exp(-reach), from.Value * math.Exp(reach)}
}

// moves returns how far a history moved over past stretches of so many years, newest first.
// A stretch of another length, where the history is short or sparse, is scaled to that one.
func moves(history []stat.Point, years float64, byRatio bool) []float64 {
	const noise = 1e-6
	var found []float64
	from := len(history) - 1
	for to := from; to > 0 && len(found) < plausibleWindows; to-- {
		end := start(history[to].Date)
		for from > 0 && (from >= to || end-start(history[from].Date) < years-noise) {
			from--
		}
		span := end - start(history[from].Date)
		if span <= 0 || span < years-noise && len(found) > 0 {
			break
		}
		move := history[to].Value - history[from].Value
		if byRatio {
			move = math.Log(history[to].Value / history[from].Value)
		}
		found = append(found, move*years/span)
	}
	return found
}
