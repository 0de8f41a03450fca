//go:build shared

package verdict

import (
	"compress/gzip"
	"encoding/csv"
	"errors"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rigor/stat"
)

const observations = "../../../shared/datacommons/observations"

func eachRecord(t *testing.T, path string, yield func([]string)) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var in io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if in, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	records := csv.NewReader(in)
	for line := 0; ; line++ {
		switch record, err := records.Read(); {
		case errors.Is(err, io.EOF):
			return
		case err != nil:
			t.Fatal(err)
		case line > 0:
			yield(record)
		}
	}
}

// load returns every facet of each variable, by place.
func load(t *testing.T) map[string]map[string][]stat.Series {
	t.Helper()
	names := map[string]string{}
	eachRecord(t, observations+"/variables.csv", func(r []string) { names[r[0]] = r[1] })
	all := map[string]map[string][]stat.Series{}
	files, _ := filepath.Glob(observations + "/*.csv.gz")
	for _, file := range files {
		eachRecord(t, file, func(r []string) {
			place, variable := r[0], r[1]
			facet := stat.Facet{Unit: r[4], ScalingFactor: r[5], Method: r[6], Period: r[7], Source: r[8], Edition: file}
			if all[variable] == nil {
				all[variable] = map[string][]stat.Series{}
			}
			held := all[variable][place]
			i := slices.IndexFunc(held, func(s stat.Series) bool { return s.Facet == facet })
			if i < 0 {
				i = len(held)
				held = append(held, stat.Series{Variable: stat.Ref{DCID: variable, Name: names[variable]}, Place: stat.Ref{DCID: place}, Facet: facet})
				all[variable][place] = held
			}
			held[i].Points = append(held[i].Points, stat.Point{Date: strings.Clone(r[2]), Value: number(r[3])})
		})
	}
	for _, places := range all {
		for _, held := range places {
			for _, s := range held {
				slices.SortFunc(s.Points, func(a, b stat.Point) int { return strings.Compare(a.Date, b.Date) })
			}
		}
	}
	return all
}

// wordings are how a writer would put a series' unit, found by plain search so as not to lean on the code under test.
var wordings = []struct {
	sign     string
	patterns []string
}{
	{"(%", []string{"%s%%", "%s percent", "%s per cent"}}, {"%)", []string{"%s%%"}}, {"[Percent]", []string{"%s%%", "%s percent"}},
	{"Percent_", []string{"%s%%"}}, {"UnemploymentRate_", []string{"%s%%"}}, {"Income share", []string{"%s%%"}},
	{"current US$", []string{"$%s", "US$%s", "%s US dollars"}}, {"[USDollar]", []string{"$%s", "USD %s"}},
	{"current international $)", []string{"$%s", "%s international dollars"}},
	{"per 1,000 live", []string{"%s per 1,000 live births", "%s deaths per thousand"}}, {"per 1,000 ", []string{"%s per 1,000"}},
	{"per 100,000 ", []string{"%s per 100,000", "%s per 100k"}}, {"per 100 people", []string{"%s per 100 people"}},
	{"per woman", []string{"%s children per woman"}}, {"[Year", []string{"%s years"}}, {"(days)", []string{"%s days"}},
	{"(sq. km)", []string{"%s km2", "%s square kilometres"}}, {"per sq. km", []string{"%s people per km²"}},
	{"(kt", []string{"%s kilotonnes"}}, {"[MetricTon", []string{"%s tonnes", "%s metric tons"}}, {"[KilowattHour]", []string{"%s kWh"}},
	{"(hectares)", []string{"%s hectares"}}, {"kg per hectare", []string{"%s kg/ha"}}, {"[Acre]", []string{"%s acres"}},
}

func pattern(r *rand.Rand, s stat.Series) string {
	about := s.Variable.DCID + " " + s.Variable.Name + " [" + s.Facet.Unit + "]"
	for _, w := range wordings {
		if strings.Contains(about, w.sign) && r.IntN(6) > 0 {
			return pick(r, w.patterns...)
		}
	}
	return "%s"
}

// nearAnyFacet reports whether some source gives a figure for the date within 9% of a value, which is then not false.
func nearAnyFacet(held []stat.Series, date string, value float64) bool {
	return slices.ContainsFunc(held, func(s stat.Series) bool {
		return slices.ContainsFunc(s.Points, func(p stat.Point) bool {
			return strings.HasPrefix(p.Date, date) && math.Abs(p.Value-value) <= 0.09*math.Abs(p.Value)
		})
	})
}

func TestClaimsWrittenFromObservations(t *testing.T) {
	const perVariable = 40
	all, r := load(t), rand.New(rand.NewPCG(3, 4))
	tallies := map[string]map[stat.Verdict]float64{"true": {}, "10-50% off": {}, "tenfold": {}}
	for _, variable := range slices.Sorted(maps.Keys(all)) {
		places := slices.Sorted(maps.Keys(all[variable]))
		for range perVariable {
			held := all[variable][pick(r, places...)]
			s := pick(r, held...)
			p := pick(r, s.Points...)
			judge := func(kind, hedge string, value float64, want stat.Verdict) {
				if want == stat.Contradicted && nearAnyFacet(held, p.Date, value) {
					return
				}
				phrase := hedge + spell(r, value, pattern(r, s))
				j := Judge(claim(phrase, s.Facet.PeriodOf(p), held...))
				if tallies[kind][j.Verdict]++; j.Verdict != want {
					t.Logf("%s: %q, %s: %s: %s", kind, phrase, s.Variable.Name, j.Reason, j.Explanation)
				}
			}
			judge("true", pick(r, "", "", "about ", "roughly "), p.Value, stat.Verified)
			judge("10-50% off", pick(r, "", "", "", "about "), p.Value*(1+pick(r, 1.0, -1)*(0.1+0.4*r.Float64())), stat.Contradicted)
			judge("tenfold", "", p.Value*pick(r, 10, 0.1), stat.Contradicted)
		}
	}
	for kind, tally := range tallies {
		right, wrong := tally[stat.Contradicted], tally[stat.Verified]
		if kind == "true" {
			right, wrong = wrong, right
		}
		total := right + wrong + tally[stat.Unverified]
		t.Logf("RESULT %s, %d variables: %.2f%% right of %.0f; %v", kind, len(all), 100*right/total, total, tally)
		if total == 0 || right < 0.98*total || wrong > 0 {
			t.Errorf("%s: want 98%% right and none given the opposite verdict, got %v", kind, tally)
		}
	}
}

// The series is cut off some years before a real figure, which is then claimed without a date.
func TestUndatedClaimsAgainstOldSeries(t *testing.T) {
	const perVariable = 40
	all, r := load(t), rand.New(rand.NewPCG(5, 6))
	truth, tenfold, outdated := map[stat.Verdict]float64{}, map[stat.Verdict]float64{}, map[bool]float64{}
	for _, variable := range slices.Sorted(maps.Keys(all)) {
		places := slices.Sorted(maps.Keys(all[variable]))
		for range perVariable {
			s := pick(r, all[variable][pick(r, places...)]...)
			now, known := s.Points[len(s.Points)-1], len(s.Points)-1-pick(r, 1, 2, 3, 5, 8)
			if known < 1 || stat.GrainOf(now.Date) != stat.Yearly {
				continue
			}
			s.Points = s.Points[:known]
			judge := func(value float64) stat.Judgement {
				c := claim(spell(r, value, pattern(r, s)), "", s)
				c.AsOf = time.Date(int(number(now.Date))+1, 1, 2, 0, 0, 0, 0, time.UTC)
				return Judge(c)
			}
			j := judge(now.Value)
			if truth[j.Verdict]++; j.Verdict == stat.Contradicted {
				t.Logf("%v in %s, %s: %s", now.Value, now.Date, s.Variable.Name, j.Explanation)
			}
			if now.Value != 0 {
				tenfold[judge(now.Value*pick(r, 10, 0.1)).Verdict]++
			}
			if old := s.Points[known-1].Value; math.Abs(old-now.Value) > 0.05*math.Abs(now.Value) {
				outdated[judge(old).Verdict == stat.Verified]++
			}
		}
	}
	total := truth[stat.Verified] + truth[stat.Contradicted] + truth[stat.Unverified]
	t.Logf("RESULT true now: %v; tenfold: %v; outdated by over 5%% and verified: %v", truth, tenfold, outdated)
	if total == 0 || truth[stat.Contradicted] > 0.02*total || tenfold[stat.Contradicted] < 0.8*total {
		t.Error("want at most 2% of true figures contradicted, and at least 80% of tenfold errors")
	}
}
