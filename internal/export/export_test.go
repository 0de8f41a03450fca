package export

import (
	"encoding/csv"
	"errors"
	"strings"
	"testing"
	"time"

	"rigor/stat"
)

func report() stat.Report {
	stated := -2.5
	wrong := stat.Claim{
		Phrase: stat.Excerpt{Text: "-2.5%", Start: 14, End: 19}, Question: `=HYPERLINK("x")`, Stated: stat.Stated{Value: &stated, Unit: "%"},
		Judgement: stat.Judged(stat.ReasonSign, "The sign is reversed."), Revision: &stat.Excerpt{Text: "2.5%"},
	}
	wrong.Evidence = &stat.Evidence{
		VariableName: "Growth", PlaceName: "Perú", Date: "2019", Value: 2.5, RetrievedAt: time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC),
		Facet: stat.Facet{Source: "A <b>bank</b>", URL: "https://example.org/growth", Unit: "Percent"},
	}
	unsafe := stat.Claim{Phrase: stat.Excerpt{Text: "7", Start: 28, End: 29}, Judgement: stat.Judged(stat.ReasonClose, "Near.")}
	unsafe.Evidence = &stat.Evidence{Facet: stat.Facet{URL: "javascript:alert(1)"}}
	return stat.Report{
		Text: "Perú's growth -2.5% <script>7 of 12", Claims: []stat.Claim{wrong, unsafe},
		Unchecked: []stat.Unchecked{{Excerpt: stat.Excerpt{Text: "12", Start: 33, End: 35}}},
	}
}

func written(t *testing.T, format string) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, report(), format); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestPagesCiteTheirSourcesAndKeepTextAsText(t *testing.T) {
	common := []string{"Growth, Perú, 2019: 2.5%", "Retrieved 2027-01-02", "https://example.org/growth", "changed from “-2.5%”", "“12”"}
	for format, wants := range map[string][]string{
		"md":   {"Perú's growth 2.5%[^1] &lt;script>7[^2] of 12", "\n[^1]: **Contradicted"},
		"html": {"<mark>2.5%</mark>", `href="#note-1"`, `id="note-1"`},
	} {
		got := written(t, format)
		for _, want := range append(wants, common...) {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", format, want, got)
			}
		}
		for _, unsafe := range []string{"<script", "<b>", "javascript:"} {
			if strings.Contains(got, unsafe) {
				t.Errorf("%s has %q", format, unsafe)
			}
		}
	}
}

func TestCSVHasNoFormulas(t *testing.T) {
	records, err := csv.NewReader(strings.NewReader(written(t, "csv"))).ReadAll()
	if err != nil || len(records) != 4 {
		t.Fatalf("got %v, %v", records, err)
	}
	if first := records[1]; first[0] != "'-2.5%" || first[7] != `'=HYPERLINK("x")` || first[8] != "-2.5" || records[3][3] != "unchecked" {
		t.Errorf("got %q", records)
	}
}

func TestAnUnknownFormatIsRefused(t *testing.T) {
	if err := Write(&strings.Builder{}, report(), "doc"); !errors.Is(err, stat.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}
