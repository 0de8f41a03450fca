package rig_test

import (
	"testing"

	"rigor/rig/rigtest"
)

func TestAQueryOverManyPlacesFindsAllThatHaveData(t *testing.T) {
	answer, err := rigtest.Open(t, rigtest.Offline(t)).Query(t.Context(), "most populous counties in the US in 2019")
	if err != nil || len(answer.Rows) < 3100 || answer.Rows[0].PlaceName != "Los Angeles County" {
		t.Errorf("got %d rows, %v", len(answer.Rows), err)
	}
}

func BenchmarkQuery(b *testing.B) {
	e := rigtest.Open(b, rigtest.Offline(b))
	for name, question := range map[string]string{
		"point":     "population of Kenya in 2019",
		"countries": "which countries have the highest life expectancy",
		"counties":  "most populous counties in the US",
		"cities":    "most populous cities in the US",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if answer, err := e.Query(b.Context(), question); err != nil || len(answer.Rows) == 0 {
					b.Fatal(answer.Explanation, err)
				}
			}
		})
	}
}
