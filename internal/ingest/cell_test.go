package ingest

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestNumbers(t *testing.T) {
	for cell, want := range map[string]float64{
		"0": 0, "+7": 7, "-0.125": -0.125, ".5": 0.5, "5.": 5, "1E-3": 0.001, "1234.567": 1234.567, "0,125": 0.125,
		"1,234,567": 1234567, "1.234.567": 1234567, "12,34,567": 1234567, "1'234.5": 1234.5, "1 234": 1234, "１２": 12, "12-": -12,
	} {
		if got, err := parseNumber(cell, &habit{}); got != want || err != nil {
			t.Errorf("%s: got %v, %v", cell, got, err)
		}
	}
	for _, cell := range []string{
		"", "NaN", "inf", "-Infinity", "1e999", "0x10", "1_000", "1,23,4", "1.2.3", "12 34", "$5", "5 million", "1-2", "--5", "<5", "1,234", "1.234",
	} {
		if got, err := parseNumber(cell, &habit{}); !usersFault(err) {
			t.Errorf("%s: got %v, %v", cell, got, err)
		}
	}
}

func TestDates(t *testing.T) {
	for want, cells := range map[string][]string{
		"2024":    {"2024", "2024.0", "２０２４"},
		"2024-03": {"2024-03", "2024/3", "2024M03", "03/2024", "Mar 2024", "MARCH 2024", "2024-Q1", "2024q1"},
		"2024-01-31": {
			"2024-01-31", "2024/1/31", "20240131", "31.01.2024", "1/31/2024", "31-Jan-2024", "January 31, 2024",
			"2024-01-31T00:00:00Z", "1/31/2024 0:00",
		},
		"2024-01-01": {"1/1/2024"},
		"":           {"", "2023-02-29", "2024-13", "45322", "Mar-24", "1/31/24", "2/3/2024", "2019.5", "2010/11", "2019-2020", "2024-01-31 10:00", "Q5 2024"},
	} {
		for _, cell := range cells {
			if got, err := parseDate(cell, &habit{}); (want == "") != usersFault(err) || (err == nil && got.text != want) {
				t.Errorf("%s: got %v, %v, want %q", cell, got, err, want)
			}
		}
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"1,234.5", "(2)", "1e308", "-0,5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		got, err := parseNumber(cell, &habit{style: decimalPoint})
		if err != nil {
			return
		}
		if plain, err := strconv.ParseFloat(cell, 64); math.IsNaN(got) || math.IsInf(got, 0) || (err == nil && plain != got) {
			t.Errorf("%q gave %v", cell, got)
		}
	})
}

func FuzzDate(f *testing.F) {
	for _, seed := range []string{"2024-Q1", "31 Jan 2024", "13/1/2024"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		if got, err := parseDate(cell, &habit{}); err == nil {
			if again, err := parseDate(got.text, &habit{}); again.text != got.text || err != nil {
				t.Errorf("%q gave %v, which reads as %v, %v", cell, got, again, err)
			}
		}
	})
}

func FuzzMCFLine(f *testing.F) {
	for _, seed := range []string{`name: "a, \"b\"", "c"`, "age: [18 - Years], dcs:X,,", "Node: dcid:a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if property, values, err := parseMCFLine(line); err == nil && (property == "" || slices.Contains(values, "")) {
			t.Errorf("%q gave %q, %q", line, property, values)
		}
		if text := clean(line); text != "" && !strings.ContainsAny(text, `"\`) {
			if _, values, err := parseMCFLine(`name: "` + text + `"`); err != nil || !slices.Equal(values, []string{clean(text)}) {
				t.Errorf("the text %q gave %q, %v", text, values, err)
			}
		}
	})
}
