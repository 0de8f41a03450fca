package standin

import (
	"fmt"

	"rigor/internal/dataset/datasettest"
	"rigor/stat"
)

// Sample is a small world of made-up figures. Each of its districts, "district/0" and so on, lies in
// Kenya and has a population and a yield of ten crops, "Yield_0" to "Yield_9": see SampleYield.
func Sample(districts int) datasettest.Data {
	inKenya := []string{"country/KEN", "africa", "Earth"}
	data := datasettest.Data{
		Variables: []stat.Variable{
			{DCID: "Count_Person", Name: "Total population", PopulationType: "Person", MeasuredProperty: "count"},
			{DCID: "Count_Person_Female", Name: "Female population", PopulationType: "Person", MeasuredProperty: "count", Constraints: map[string]string{"gender": "Female"}},
		},
		Places: []stat.Place{
			{DCID: "Earth", Name: "World", Types: []string{"Place"}},
			{DCID: "africa", Name: "Africa", Types: []string{"Continent"}, Parents: inKenya[2:]},
			{DCID: "country/KEN", Name: "Kenya", Types: []string{"Country"}, Parents: inKenya[1:]},
			{DCID: "town/small", Name: "Lamu", Types: []string{"Town"}, Parents: inKenya, Population: 10},
			{DCID: "town/tall", Name: "Lamu", Types: []string{"AdministrativeArea2", "City"}, Parents: append([]string{"district/0"}, inKenya...), Population: 20},
		},
		Series: []stat.Series{datasettest.Series("Count_Person", "country/KEN", map[string]float64{"2020": 52, "2021": 53})},
	}
	for crop := range 10 {
		data.Variables = append(data.Variables, stat.Variable{DCID: fmt.Sprint("Yield_", crop), Name: fmt.Sprint("Yield of crop ", crop)})
	}
	for district := range districts {
		dcid := fmt.Sprint("district/", district)
		data.Places = append(data.Places, stat.Place{DCID: dcid, Name: fmt.Sprint("District ", district), Types: []string{"County"}, Parents: inKenya})
		data.Series = append(data.Series, datasettest.Series("Count_Person", dcid, map[string]float64{"2020": float64(district)}))
		for crop := range 10 {
			key, point := SampleYield(crop, district)
			data.Series = append(data.Series, datasettest.Series(key.Variable, key.Place, map[string]float64{point.Date: point.Value}))
		}
	}
	return data
}

// SampleYield returns the key and the only point of one of the Sample's yields. No two are equal.
func SampleYield(crop, district int) (stat.Key, stat.Point) {
	key := stat.Key{Variable: fmt.Sprint("Yield_", crop), Place: fmt.Sprint("district/", district)}
	return key, stat.Point{Date: "2020", Value: float64(10*district + crop)}
}
