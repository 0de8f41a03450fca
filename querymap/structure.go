package querymap

import (
	"maps"
	"slices"
	"strings"

	"rigor/index/varsearch/meaning"
	"rigor/stat"
)

// Pieces of the DCIDs that Data Commons spells out.
var (
	totalPrefixes = []string{"Count_", "Amount_", "Annual_", "Monthly_", "Quarterly_", "CumulativeCount_", "IncrementalCount_"}
	notTotals     = []string{"Median", "Mean", "Average", "Percent", "Fraction", "Rate_", "Ratio", "Index", "PerCapita", "PerArea", "Price", "Max_", "Min_"}
	// events are the things counted whose "rate" is per head of the whole population.
	events = []string{"CriminalActivities", "CriminalIncidents", "BirthEvent", "Death", "MortalityEvent", "MedicalConditionIncident"}
	// ownBase marks the groups whose share is customarily taken of adults or of the labour force.
	ownBase = []string{"Unemployed", "Employed", "LaborForce", "Literate", "Illiterate", "EducationalAttainment", "Veteran", "Married", "Divorced", "Widowed", "Enrolled", "Worker"}
	// groups mark a constraint that narrows the people at risk, so that everyone is the wrong base.
	groups = []string{"Mother", "Male", "Female", "Year", "Alone", "Hispanic", "White", "Black", "Asian", "Native", "Urban", "Rural"}
)

func containsAny(s string, pieces []string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(s, piece) })
}

// isTotal reports whether a variable adds up over people or places, as a median, rate or index does not.
func isTotal(v stat.Variable) bool {
	if v.DCID == "" || v.NoPerCapita || v.Denominator != "" || containsAny(v.DCID, notTotals) || v.StatType != "" && v.StatType != "measuredValue" {
		return false
	}
	form := meaning.Describe(v).Form
	spelled := slices.ContainsFunc(totalPrefixes, func(prefix string) bool { return strings.HasPrefix(v.DCID, prefix) })
	return !form.Relative() && (spelled || form == meaning.Count || v.MeasuredProperty == "count")
}

// A structure is what a total adds up, and the constraints that narrow it.
type structure struct {
	count       bool
	subject     string
	constraints []string
}

// structureOf reads a DCID such as Count_Person_Female, or the definition behind an opaque one.
func structureOf(v stat.Variable) structure {
	if parts := strings.Split(v.DCID, "_"); len(parts) > 1 && !strings.Contains(v.DCID, "/") {
		if parts[0] == "Count" {
			return structure{true, parts[1], parts[2:]}
		}
		return structure{false, parts[0] + "_" + parts[1], parts[2:]}
	}
	return structure{v.MeasuredProperty == "count", v.PopulationType, slices.Sorted(maps.Values(v.Constraints))}
}

// plainBase is the denominator that goes without saying, or "".
func (s structure) plainBase(kind quotientKind, v stat.Variable) string {
	narrowed := containsAny(strings.Join(s.constraints, "_"), groups)
	switch {
	case kind == share && s.count && len(slices.DeleteFunc(slices.Clone(s.constraints), isAdultAge)) <= 1:
		return "Count_" + s.subject
	case kind == share:
		return ""
	case v.PerCapitaDenominator != "":
		return v.PerCapitaDenominator
	case slices.Contains(events, s.subject) && narrowed, kind == rate && !slices.Contains(events, s.subject):
		return ""
	}
	return everyone
}

// isAdultAge matches a lower bound such as "5OrMoreYears" or "25OrMoreYears", which says whom a survey asks.
func isAdultAge(constraint string) bool {
	age, ok := strings.CutSuffix(constraint, "OrMoreYears")
	return ok && (len(age) == 1 || len(age) == 2 && age <= "25")
}

// withUniverse narrows a share's base to those whom the survey asks, unless the words name that age.
func (s structure) withUniverse(base, asked string) string {
	at := slices.IndexFunc(s.constraints, isAdultAge)
	prefix := "Count_" + s.subject
	if at < 0 || len(s.constraints) == 1 || strings.Contains(base, s.constraints[at]) || !strings.HasPrefix(base, prefix) {
		return base
	}
	if strings.Contains(asked, strings.TrimSuffix(s.constraints[at], "OrMoreYears")) && base == prefix {
		return ""
	}
	return prefix + "_" + s.constraints[at] + strings.TrimPrefix(base, prefix)
}

// partOf reports whether s counts some of what whole does, and may be set against it.
func (s structure) partOf(whole structure) bool {
	outside := func(c string) bool { return !slices.Contains(s.constraints, c) }
	if s.subject == "" || s.subject != whole.subject || slices.ContainsFunc(whole.constraints, outside) || len(s.constraints) <= len(whole.constraints) {
		return false
	}
	wholeWords := strings.Join(whole.constraints, "_")
	return !containsAny(strings.Join(s.constraints, "_"), ownBase) || containsAny(wholeWords, ownBase) || strings.Contains(wholeWords, "Years") && !slices.Contains(s.constraints, "Unemployed")
}
