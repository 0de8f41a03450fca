package templates

import (
	"cmp"
	"slices"
	"time"

	"rigor/internal/quantity"
	"rigor/stat"
)

// A reading is one point with its series.
type reading struct {
	series *stat.Series
	point  stat.Point
	period string
}

func (r reading) evidence() stat.Evidence { return r.series.Evidence(r.point) }

func (r reading) key() stat.Key {
	return stat.Key{Variable: r.series.Variable.DCID, Place: r.series.Place.DCID}
}

func (r reading) unit() quantity.Unit { return quantity.UnitOf(r.series.Facet, r.series.Variable) }

// A lineage is a facet with its editions taken as one, so that its values can be set side by side.
type lineage struct {
	source, method, unit, period, derivation string
	basis                                    stat.Basis
	origin                                   stat.Origin
}

func (r reading) lineage() lineage {
	f := r.series.Facet
	return lineage{f.Source, f.Method, f.Unit, f.Period, f.Derivation, f.Basis, f.Origin}
}

// readingsOf lists the points that can answer for a span. Projections count only where the span
// itself reaches into the future; they are never "the latest".
func readingsOf(series []stat.Series, span stat.Span, basis stat.Basis) []reading {
	today := time.Now().Format(time.DateOnly)
	var readings []reading
	for i := range series {
		s := &series[i]
		if basis != "" && s.Facet.Basis != basis && (s.Facet.Basis != "" || basis == stat.BasisFiscalYear) {
			continue
		}
		for _, p := range s.Points {
			period := s.Facet.PeriodOf(p)
			if span.Single() && period != span.From || !span.Contains(period) || span.To == "" && p.Date > today {
				continue
			}
			readings = append(readings, reading{s, p, period})
		}
	}
	return readings
}

// groupBy splits readings, keeping the order in which groups first appear.
func groupBy[K comparable](readings []reading, key func(reading) K) [][]reading {
	var groups [][]reading
	position := map[K]int{}
	for _, r := range readings {
		k := key(r)
		i, known := position[k]
		if !known {
			i, position[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], r)
	}
	return groups
}

func periodOf(r reading) string   { return r.period }
func variableOf(r reading) string { return r.series.Variable.DCID }

// byTime orders periods by their end, and a year after its own last month.
func byTime(a, b reading) int {
	return cmp.Or(cmp.Compare(stat.LastDay(a.period), stat.LastDay(b.period)), cmp.Compare(stat.GrainOf(b.period), stat.GrainOf(a.period)))
}

// byStrength puts published figures before derived ones, and settled ones before those open to revision.
func byStrength(a, b reading) int {
	weakness := func(r reading) float64 {
		if r.series.Facet.Derivation != "" {
			return 1 + r.series.Facet.Margin
		}
		return r.series.Facet.Margin
	}
	return cmp.Compare(weakness(a), weakness(b))
}

// onePer picks a reading for each slot. It takes them from the lineage that fills the most slots,
// and the rest from others in the same unit.
func onePer[K comparable](readings []reading, slot func(reading) K) []reading {
	lineages := groupBy(readings, reading.lineage)
	slices.SortStableFunc(lineages, func(a, b []reading) int { return cmp.Or(len(b)-len(a), byStrength(a[0], b[0])) })
	var picked []reading
	filled := map[K]bool{}
	for _, lineage := range lineages {
		if len(picked) > 0 && !sameUnit(lineage[0].unit(), picked[0].unit()) {
			continue
		}
		for _, r := range lineage {
			if !filled[slot(r)] {
				filled[slot(r)] = true
				picked = append(picked, r)
			}
		}
	}
	return picked
}

func sameUnit(a, b quantity.Unit) bool {
	factor, ok := a.Convert(1, b)
	return a == b || ok && factor == 1
}

// newest returns the readings of the last period, the strongest first.
func newest(readings []reading) []reading {
	last := slices.MaxFunc(readings, byTime).period
	same := slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return r.period != last })
	slices.SortStableFunc(same, byStrength)
	return same
}

// crossSection picks one reading for each variable and place, all of one period: the newest that
// has nearly as many of them as any. A period that few have reached yet would give a false ranking.
func crossSection(readings []reading) []reading {
	const nearlyAll = 0.9
	periods := groupBy(readings, periodOf)
	slices.SortFunc(periods, func(a, b []reading) int { return byTime(b[0], a[0]) })
	most := 0
	counts := make([]int, len(periods))
	for i, period := range periods {
		for j := range period { // A key's series stand together.
			if j == 0 || period[j].key() != period[j-1].key() {
				counts[i]++
			}
		}
		most = max(most, counts[i])
	}
	for i, period := range periods {
		if float64(counts[i]) >= nearlyAll*float64(most) {
			return onePer(period, reading.key)
		}
	}
	return nil
}

// CrossSection returns a figure for each place that has one, all of one period in the span,
// highest first.
func CrossSection(series []stat.Series, span stat.Span) []stat.Evidence {
	rows := evidenceOf(crossSection(readingsOf(series, span, "")))
	sortRows(rows, stat.Highest)
	return rows
}

func evidenceOf(readings []reading) []stat.Evidence {
	rows := make([]stat.Evidence, len(readings))
	for i, r := range readings {
		rows[i] = r.evidence()
	}
	return rows
}

func sortRows(rows []stat.Evidence, order stat.Order) {
	slices.SortStableFunc(rows, func(a, b stat.Evidence) int {
		if order == stat.Lowest {
			return cmp.Compare(a.Value, b.Value)
		}
		return cmp.Compare(b.Value, a.Value)
	})
}
