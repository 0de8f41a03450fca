package templates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"rigor/internal/quantity"
	"rigor/stat"
)

// divide derives one series from each numerator, for the dates that a denominator shares.
func divide(numerators, denominators []stat.Series, per float64) []stat.Series {
	var quotients []stat.Series
	for _, numerator := range numerators {
		if q := quotient(numerator, byKinship(denominators, numerator.Facet), cmp.Or(per, 1)); len(q.Points) > 0 {
			quotients = append(quotients, q)
		}
	}
	return quotients
}

// byKinship puts first the series of the same source and method as facet, then of the same source.
func byKinship(series []stat.Series, facet stat.Facet) []stat.Series {
	distance := func(s stat.Series) int {
		switch {
		case s.Facet.Source != facet.Source:
			return 2
		case s.Facet.Method != facet.Method:
			return 1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(series), func(a, b stat.Series) int { return distance(a) - distance(b) })
}

func quotient(numerator stat.Series, denominators []stat.Series, per float64) stat.Series {
	if len(denominators) == 0 {
		return stat.Series{}
	}
	top := quantity.UnitOf(numerator.Facet, numerator.Variable)
	q := numerator
	q.Points, q.Inputs = nil, []stat.Series{numerator}
	q.Facet.UnitLabel, q.Facet.ScalingFactor, q.Facet.MarginFloor = "", "", 0
	taken := map[string]bool{}
	for _, denominator := range denominators {
		unit, scale, ok := quotientUnit(top, denominator, per)
		if !ok {
			continue
		}
		used := denominator
		used.Points = nil
		for _, bottom := range denominator.Points {
			i, shared := slices.BinarySearchFunc(numerator.Points, bottom.Date, func(p stat.Point, date string) int { return cmp.Compare(p.Date, date) })
			if !shared || taken[bottom.Date] || bottom.Value <= 0 {
				continue
			}
			value := numerator.Points[i].Value * scale / bottom.Value
			if unit == "Percent" && top.Symbol == "" && value > 100 {
				continue // The part cannot exceed the whole: the two do not count the same people.
			}
			taken[bottom.Date] = true
			used.Points = append(used.Points, bottom)
			q.Points = append(q.Points, stat.Point{Date: bottom.Date, Value: value})
		}
		if len(used.Points) > 0 {
			q.Inputs = append(q.Inputs, used)
			q.Facet.Unit = unit
			q.Facet.Margin = max(q.Facet.Margin, numerator.Facet.Margin+denominator.Facet.Margin)
		}
	}
	slices.SortFunc(q.Points, func(a, b stat.Point) int { return cmp.Compare(a.Date, b.Date) })
	q.Facet.Derivation = fmt.Sprintf("%s divided by %s", numerator.Variable.Name, denominators[0].Variable.Name)
	q.Variable.Name += " relative to " + denominators[0].Variable.Name // Or it would be read as the measure that was divided.
	return q
}

// rescaled gives a published rate per so many people at the size that the question asked for.
func rescaled(s stat.Series, per float64) stat.Series {
	unit := quantity.UnitOf(s.Facet, s.Variable)
	if unit.Per == 0 || unit.Per == per || unit.PerSymbol != "" || unit.Power != 0 || unit.Of != "people" && unit.Per != 1 {
		return s
	}
	scaled := s
	scaled.Points, scaled.Inputs = make([]stat.Point, len(s.Points)), []stat.Series{s}
	for i, p := range s.Points {
		scaled.Points[i] = stat.Point{Date: p.Date, Value: quantity.Times(p.Value, per/unit.Per)}
	}
	scaled.Facet.Unit, scaled.Facet.UnitLabel, scaled.Facet.ScalingFactor = perUnit(unit, per, "person", "people"), "", ""
	scaled.Facet.Derivation = "the published rate, rescaled"
	return scaled
}

// quotientUnit names the unit of top over the denominator, and the factor that gives values in it.
// It fails where dividing makes no sense, as for a rate, a median or an index.
func quotientUnit(top quantity.Unit, denominator stat.Series, per float64) (unit string, scale float64, ok bool) {
	bottom := quantity.UnitOf(denominator.Facet, denominator.Variable)
	if !divisible(top) {
		return "", 0, false
	}
	if bottom.Symbol != "" {
		scale, ok = top.Convert(per, bottom)
		return "Percent", scale, ok && per == 100
	}
	plain := top
	plain.Power = 0
	if scale, ok = top.Convert(per, plain); !ok {
		scale = per
	}
	if per == 100 && top.Symbol == "" {
		return "Percent", scale, true
	}
	one, many := "person", "people"
	if !strings.HasPrefix(denominator.Variable.DCID, "Count_Person") {
		one, many = "unit", "units"
		if strings.HasPrefix(denominator.Variable.DCID, "Count_Household") {
			one, many = "household", "households"
		}
	}
	return perUnit(top, per, one, many), scale, true
}

func perUnit(top quantity.Unit, per float64, one, many string) string {
	heads := one
	if per != 1 {
		heads = humanize.Commaf(per) + " " + many
	}
	prices := map[stat.Prices]string{stat.PricesConstant: "constant ", stat.PricesPPP: "PPP "}[top.Prices]
	return strings.TrimSpace(prices + top.Symbol + " per " + heads)
}

func divisible(u quantity.Unit) bool {
	wholes := []quantity.Dimension{quantity.Ratio, quantity.Points, quantity.Index, quantity.Gini, quantity.Duration}
	return u.Per == 0 && !slices.Contains(wholes, u.Dimension)
}

// yearlyAverages answers for a year from monthly rates, where no series has the year itself.
// Counts are left alone: whether they add up or average out is not known.
func yearlyAverages(series []stat.Series, year string) []stat.Series {
	if len(year) != len("2006") {
		return nil
	}
	var averages []stat.Series
	for _, s := range series {
		months, sum := 0, 0.0
		for _, p := range s.Points {
			if p.Date == year {
				return nil
			}
			if stat.GrainOf(p.Date) == stat.Monthly && strings.HasPrefix(p.Date, year) {
				months, sum = months+1, sum+p.Value
			}
		}
		if months != 12 {
			continue
		}
		if unit := quantity.UnitOf(s.Facet, s.Variable); unit.Dimension == quantity.Ratio && !unit.Change {
			average := s
			average.Points, average.Inputs = []stat.Point{{Date: year, Value: sum / 12}}, []stat.Series{s}
			average.Facet.Period, average.Facet.Derivation = "P1Y", "average of the twelve months"
			averages = append(averages, average)
		}
	}
	return averages
}
