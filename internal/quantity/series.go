package quantity

import (
	"cmp"
	_ "embed"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"rigor/stat"
)

//go:embed series.txt
var seriesFile string

var (
	seriesHints = sync.OnceValue(func() [][]string { return rows(seriesFile) })
	// sdgWords spells out the abbreviations in the UN's unit codes.
	sdgWords = map[string]string{
		"CU": "current", "CUR": "current", "CON": "constant", "MT": "Mt", "M3": "m3", "MGR": "µg",
		"LTPUREAL": "litres", "YR": "year", "NUM": "number",
	}
	sdgPowers   = map[string]int{"TH": 3, "M": 6, "B": 9}
	changeWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\bgrowth\b|\binflation($|,| rate| \()|\b(change|increase)($|\)| in\b)|annual %|net migration`)
	})
)

// UnitOf works out the unit of a series: from its facet, else from its variable's name, else from its DCID.
func UnitOf(facet stat.Facet, variable stat.Ref) Unit {
	name := strings.ToLower(variable.Name)
	if variable.Name == variable.DCID {
		name = ""
	}
	if strings.Contains(name, "gini") || strings.HasPrefix(variable.DCID, "Gini") {
		return Unit{Dimension: Gini}
	}
	named := unitInName(name)
	u := facetUnit(facet)
	if u.Dimension == Unknown {
		power := u.Power
		if u = named; u.Dimension == Unknown {
			u = hintedUnit(variable.DCID, name)
		}
		u.Power = cmp.Or(power, u.Power, named.Power)
	}
	if u.Symbol != "" && u.Dimension != Ratio && u.Per == 0 {
		if named.Dimension == u.Dimension && named.Per != 0 {
			u.Per, u.PerSymbol = named.Per, named.PerSymbol
		} else if isPerHead(variable.DCID, name) {
			u.Per = 1
		}
	}
	if u.Dimension == Money {
		u.Prices = cmp.Or(u.Prices, named.Prices)
		if strings.Contains(name, "ppp") || strings.Contains(variable.DCID, "PurchasingPowerParity") {
			u.Prices = stat.PricesPPP
		}
	}
	u.Change = facet.Basis != "" && facet.Basis != stat.BasisFiscalYear ||
		changeWords().MatchString(name) || strings.HasPrefix(variable.DCID, "GrowthRate_")
	u.Balance = strings.Contains(name, "balance") || strings.Contains(name, "net lending") || strings.Contains(name, "surplus")
	return u
}

func isPerHead(dcid, name string) bool {
	return strings.Contains(name, "per capita") || strings.Contains(name, "per person") ||
		strings.Contains(dcid, "PerCapita") || strings.Contains(dcid, "AsFractionOf_Count_Person")
}

func facetUnit(facet stat.Facet) Unit {
	if code, ok := strings.CutPrefix(facet.Unit, "SDG_"); ok {
		return sdgUnit(code)
	}
	words := facet.Unit
	u := ParseUnit(words)
	if u.Symbol == "" || strings.Contains(words, "(") && !strings.Contains(words, " ") {
		words = spaced(words)
		u = ParseUnit(words)
	}
	switch factor, _ := strconv.ParseFloat(facet.ScalingFactor, 64); {
	case strings.Contains(strings.ToLower(words), "index"), strings.HasPrefix(words, "Base Year"):
		return Unit{Dimension: Index}
	case strings.HasSuffix(facet.Unit, "CurrentYear"), strings.HasSuffix(facet.Unit, "(CY)"):
		u.Prices = stat.PricesCurrent // Adjusted to the observation's own year.
	case u.Symbol == "GBP" && strings.Contains(facet.Unit, "Pounds"):
		u.Dimension, u.Symbol = Mass, "lb"
	case u.Dimension == Unknown && factor == 100:
		return ParseUnit("%")
	case u.Dimension == Unknown && factor > 1:
		return Unit{Dimension: Ratio, Per: factor}
	}
	return u
}

func sdgUnit(code string) Unit {
	parts := strings.Split(strings.Replace(code, "M_3", "PER_M3", 1), "_")
	power := 0
	for i, part := range parts {
		if p, ok := sdgPowers[part]; ok {
			power, parts[i] = p, ""
		} else {
			parts[i] = cmp.Or(sdgWords[part], part)
		}
	}
	u := ParseUnit(strings.Join(parts, " "))
	switch {
	case code == "INDEX", code == "SCORE":
		u.Dimension = Index
	case strings.HasPrefix(code, "NUM"):
		u.Dimension = Count
	case strings.HasPrefix(code, "PER_") && u.Per == 1: // "PER_POP_U5" is a percentage of that group.
		u = ParseUnit("%")
	}
	u.Power = power
	return u
}

// spaced parts the words of a unit's DCID: "USCentPerKilowattHour", "Per1000LiveBirths".
func spaced(dcid string) string {
	var b strings.Builder
	runes := []rune(strings.ReplaceAll(dcid, "_", " "))
	for i, r := range runes {
		if i > 0 {
			before := runes[i-1]
			startsWord := unicode.IsUpper(r) && (!unicode.IsUpper(before) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
			if startsWord || isDigit(r) && unicode.IsLower(before) && before != 'o' { // "Co2" stays whole.
				b.WriteByte(' ')
			}
		}
		b.WriteRune(r)
	}
	return b.String()
}

// unitInName reads the last brackets of a name that hold a unit: "GDP (current US$)".
// Outside brackets only a rate is trusted, since "aged 5 years" and "$2 a day" describe who is counted.
func unitInName(name string) Unit {
	var scale Unit
	for rest := name; strings.Contains(rest, "("); {
		open := strings.LastIndex(rest, "(")
		inside, _, _ := strings.Cut(rest[open+1:], ")")
		switch u := ParseUnit(inside); {
		case strings.Contains(inside, "%"):
			return ParseUnit("%")
		case strings.Contains(inside, "="):
			return Unit{Dimension: Index}
		case u.Dimension != Unknown:
			return u
		case u.Power != 0 && !strings.ContainsFunc(inside, isDigit):
			scale = u
		}
		rest = rest[:open]
	}
	if _, rate, ok := strings.Cut(name, " per "); ok {
		if u := ParseUnit("per " + rate); u.Per > 1 {
			return u
		}
	}
	return scale
}

func hintedUnit(dcid, name string) Unit {
	for _, hint := range seriesHints() {
		text := name
		if hint[0] == "dcid" {
			text = dcid
		}
		prefix, anchored := strings.CutPrefix(hint[1], "^")
		if anchored && !strings.HasPrefix(text, prefix) || !strings.Contains(text, prefix) {
			continue
		}
		switch d := Dimension(hint[2]); d {
		case Count, Index:
			return Unit{Dimension: d}
		default:
			return ParseUnit(hint[2])
		}
	}
	return Unit{}
}
