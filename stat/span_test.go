package stat

import "testing"

func TestSpanContainsWholePeriods(t *testing.T) {
	for _, c := range []struct {
		notation, date string
		want           bool
	}{
		{"2018", "2018-12", true},
		{"2018-03", "2018", false},
		{"2014/..", "2014", true},
		{"../2019", "2019-12-31", true},
		{"../2019", "2020-Q1", false},
		{"2020-Q2", "2020-04", true},
		{"2020-Q2", "2020-07", false},
		{"2020-02/2020-06", "2020-Q1", false},
		{"", "1790", true},
	} {
		span := ParseSpan(c.notation)
		if span.Contains(c.date) != c.want || span.String() != c.notation {
			t.Errorf("%q (read as %q) contains %s: want %v", c.notation, span, c.date, c.want)
		}
	}
}

func TestAQuarterIsNamedFromAnyOfItsMonths(t *testing.T) {
	for date, want := range map[string]string{"2020-01": "2020-Q1", "2020-06": "2020-Q2", "2020-10": "2020-Q4"} {
		if got := (Facet{Period: "P3M"}).PeriodOf(Point{Date: date}); got != want {
			t.Errorf("%s: got %s, want %s", date, got, want)
		}
	}
}

func TestValidSpans(t *testing.T) {
	for notation, want := range map[string]bool{
		"2020": true, "2020-Q4": true, "../2020-02-29": true, "2019/2020-03": true,
		"": false, "20": false, "2020-13": false, "2020-Q5": false, "2020/2019": false, "../..": false,
	} {
		if ParseSpan(notation).Valid() != want {
			t.Errorf("%q: want %v", notation, want)
		}
	}
}
