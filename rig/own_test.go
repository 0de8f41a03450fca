package rig_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"rigor/internal/dataset"
	"rigor/internal/ingest"
	"rigor/rig"
	"rigor/rig/rigtest"
)

const stores = `Store,State,Year,Revenue (USD millions),Staff turnover (%),Employees
Hill Top,California,2023,20,12.5,85
Riverside,California,2023,31,9,120
Main Street,Texas,2023,8,22,40
Central,Texas,2023,44,15,150
Georgia,Texas,2023,5,30,12
`

func mustImport(t *testing.T, e *rig.Engine, sheets ...string) {
	t.Helper()
	dir := t.TempDir()
	for i, sheet := range sheets {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".csv")), []byte(sheet), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	read := func(w *dataset.Writer, known *dataset.Set) error {
		return ingest.Read(t.Context(), dir, w, ingest.Options{Known: known})
	}
	if _, err := e.Import(t.Context(), rig.Import{Source: dir, Name: "sheets", Fill: read}); err != nil {
		t.Fatal(err)
	}
}

func TestOwnEntities(t *testing.T) {
	e := rigtest.Open(t, rigtest.Offline(t))
	mustImport(t, e, stores, "Store,Date,Margin (%)\nHill Top,2024-01,5.5\nLakeside Mall,2024-01,7\n")
	mustImport(t, e,
		"dcid,name,type,parents\nC1,North Fork Clinic,HealthCenter,geoId/0203000\nnuts/ES112,Lugo,EurostatNUTS3,country/ESP\n",
		"entity,variable,date,value\nC1,Count_Bed,2023,14\nnuts/ES112,Count_Person,2023,324000\n", "dcid,name\nCount_Bed,Beds\nGap_Pay_To_Male_Pay,Pay gap\n",
		"entity,variable,date,value\ncountry/DNK,Gap_Pay_To_Male_Pay,2023,6\n")

	for question, want := range map[string]string{
		"revenue of Riverside in 2023":                        "[31]",
		"revenue of Georgia in 2023":                          "[5]",
		"employees at Riverside":                              "[120]",
		"staff turnover at Hill Top in 2023":                  "[12.5]",
		"hill top revenue":                                    "[20]",
		"revenue at Central":                                  "[44]",
		"margin of Hill Top in January 2024":                  "[5.5]",
		"compare the revenue of Riverside and Main Street":    "[31 8]",
		"which stores in California have the highest revenue": "[31 20]",
		"which store has the second lowest staff turnover":    "[12.5]",
		"margin by store":                                     "[7 5.5]",
		"stores where employees are between 50 and 130":       "[120 85]",
		"beds by health center in Alaska":                     "[14]",
		"pay gap in Denmark":                                  "[6]",
		"population of Lugo":                                  "ambiguous",
		"population of Lugo province":                         "[324000]",
		"population of Georgia":                               "ambiguous",
	} {
		answer, err := e.Query(t.Context(), question)
		var values []float64
		for _, row := range answer.Rows {
			values = append(values, row.Value)
		}
		if err != nil || fmt.Sprint(values) != want && string(answer.Reason) != want {
			t.Errorf("%s: got %v, %s (%s), %v; want %s", question, values, answer.Reason, answer.Explanation, err, want)
		}
	}
	if q, err := e.Map(t.Context(), "population of Riverside"); err != nil || q.Places[0].DCID != "geoId/0662000" {
		t.Errorf("the city lost its own measure: %+v, %v", q, err)
	}
	for text, want := range map[string]string{
		"Hill Top's revenue was $20 million in 2023.":         "[agrees]",
		"Main Street had 40 employees in 2023.":               "[agrees]",
		"Riverside's revenue was $50 million in 2023.":        "[differs]",
		"Staff turnover at Central was 15% in 2023.":          "[agrees]",
		"The Hill Top store had 85 employees in 2023.":        "[agrees]",
		"Central banks had 900 employees in 2023.":            "[]",
		"On the main street, shops had 90 employees in 2023.": "[]",
	} {
		if report := mustCheck(t, e, rig.CheckRequest{Text: text}); reasons(report) != want {
			t.Errorf("%s: got %s, want %s: %+v", text, reasons(report), want, report.Unchecked)
		}
	}
}
