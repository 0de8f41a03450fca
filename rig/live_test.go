package rig_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"rigor/datacommons/standin"
	"rigor/internal/dataset/datasettest"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

// abroad is a service's data, of which the built-in data has only Kenya and Peru. The figures are made up.
func abroad() datasettest.Data {
	data := datasettest.Data{Variables: []stat.Variable{
		{DCID: "Count_Person", Name: "Total population"},
		{DCID: "Count_Beehive", Name: "Number of beehives"},
		{DCID: "Count_Windmill", Name: "Number of windmills"},
		{DCID: "Count_Windmill_Wooden", Name: "Number of wooden windmills"},
		{DCID: "Count_Lighthouse_Disused", Name: "Number of disused lighthouses"},
		{DCID: "dc/ferries1", Name: "Number of ferries"},
		{DCID: "dc/ferries2", Name: "Number of ferries"},
	}}
	figure := func(variable, place string, value float64) {
		data.Series = append(data.Series, datasettest.Series(variable, place, map[string]float64{"2019": value}))
	}
	place := func(dcid, name, placeType string, population float64, parents ...string) {
		data.Places = append(data.Places, stat.Place{DCID: dcid, Name: name, Types: []string{placeType}, Parents: parents})
		figure("Count_Person", dcid, population)
	}
	place("country/KEN", "Kenya", "Country", 51_202_827)
	place("country/PER", "Peru", "Country", 32_400_000)
	place("country/CAN", "Canada", "Country", 37_600_000)
	place("country/FRA", "France", "Country", 67_000_000)
	place("country/IND", "India", "Country", 1_390_000_000)
	place("wikidataId/Q84", "London", "City", 8_900_000, "country/GBR")
	place("test/london", "London", "City", 400_000, "country/CAN")
	place("wikidataId/Q90", "Paris", "City", 2_160_000, "country/FRA")
	place("test/punjab1", "Punjab", "AdministrativeArea1", 30_000_000, "country/IND")
	place("test/punjab2", "Punjab", "AdministrativeArea1", 110_000_000, "country/PAK")
	place("test/amritsar", "Amritsar", "City", 1_200_000, "test/punjab1", "country/IND")
	place("test/kapsowar", "Kapsowar", "City", 9_100, "country/KEN")
	place("test/kimilili", "Kimilili", "City", 56_000, "country/KEN")
	place("test/versailles", "Versailles", "City", 185_000, "country/FRA")
	place("test/versailles2", "Versailles", "City", 9_000, "country/USA")
	place("test/cash", "Cash", "City", 340, "country/KEN")
	data.Places = append(data.Places, stat.Place{DCID: "test/guess", Name: "Naranjo", Aliases: []string{"Narnia"}, Types: []string{"City"}})
	figure("Count_Beehive", "country/KEN", 2_100_000)
	figure("Count_Beehive", "wikidataId/Q84", 5_500)
	figure("Count_Windmill", "wikidataId/Q90", 1_400)
	figure("Count_Windmill_Wooden", "wikidataId/Q90", 1_100)
	figure("Count_Lighthouse_Disused", "country/PER", 1_200)
	figure("dc/ferries2", "country/PER", 3_300)
	return data
}

func withService(tb testing.TB, latency time.Duration) (rig.Config, *standin.Server) {
	server := standin.Start(tb, standin.Options{Data: datasettest.Set(tb, abroad()), Latency: latency})
	config := rigtest.Offline(tb)
	config.Service.URL = server.URL
	return config, server
}

// tenClaims mixes prose and calls, and places and measures that are and are not known locally.
const tenClaims = `The population of Kenya was 51.2 million in 2019.
The population of Peru was 20 million in 2019.
London had a population of 8.9 million in 2019.
The population of Paris, France was 3 million in 2019.
The population of Kapsowar was 9,100 in 2019.
Kenya had 2.1 million beehives in 2019.
The number of beehives in London was 5,500 in 2019.
Peru had 3,300 ferries in 2019.
Paris had [DC("number of windmills in Paris, France in 2019") --> "1,400"] windmills.
Kimilili had [DC("what was the population of Kimilili in 2019?") --> "90,000"] people.`

const tenReasons = "[agrees differs agrees differs agrees agrees agrees agrees agrees differs]"

func TestTenClaimsAreThreeRoundTripsDeep(t *testing.T) {
	config, server := withService(t, 500*time.Millisecond)
	for _, depth := range []int{3, 0} { // The second engine has only the first one's disk.
		server.Reset()
		report := mustCheck(t, rigtest.Open(t, config), rig.CheckRequest{Text: tenClaims})
		if reasons(report) != tenReasons || server.Depth() != depth {
			t.Errorf("got %s at a depth of %d, want %s at %d: %+v", reasons(report), server.Depth(), tenReasons, depth, server.Requests())
		}
	}
}

func TestReachKeepsTheRightToDecline(t *testing.T) {
	config, _ := withService(t, 0)
	e := rigtest.Open(t, config)
	for question, want := range map[string]string{
		"population of London":                         "Count_Person wikidataId/Q84",
		"population of London, Canada":                 "Count_Person test/london",
		"population of Versailles":                     "Count_Person test/versailles",
		"population of Punjab":                         "ambiguous",
		"population of Punjab, India":                  "Count_Person test/punjab1",
		"population of Amritsar, Punjab":               "Count_Person test/amritsar",
		"population of Kapsowar in Kenya":              "Count_Person test/kapsowar",
		"population of Kapsowar, Peru":                 "no_place",
		"population of Narnia":                         "no_place",
		"population of northern Kapsowar":              "no_place",
		"Kimilili population":                          "Count_Person test/kimilili",
		"population of wikidataId/Q90":                 "Count_Person wikidataId/Q90",
		"population of wikidataId/Q1":                  "no_place",
		"Count_Beehive in Kenya":                       "Count_Beehive country/KEN",
		"how many wooden windmills are there in Paris": "Count_Windmill_Wooden wikidataId/Q90",
		"number of ferries in Peru":                    "dc/ferries2 country/PER",
		"biggest city in Kenya":                        "Count_Person test/kimilili",
	} {
		answer, err := e.Query(t.Context(), question)
		got := string(answer.Reason)
		if len(answer.Rows) > 0 {
			got = answer.Rows[0].Variable + " " + answer.Rows[0].Place
		}
		if err != nil || got != want {
			t.Errorf("%s: got %s (%s), %v; want %s", question, got, answer.Explanation, err, want)
		}
	}
	if q, _ := e.Map(t.Context(), "what is the number of beehives?"); len(q.Variables) != 1 || q.Reason != stat.ReasonNoPlace {
		t.Errorf("a missing place emptied the variables: %+v", q)
	}
	if q, _ := e.Map(t.Context(), "number of lighthouses in Peru"); len(q.Variables) > 0 {
		t.Errorf("a narrower measure was taken: %+v", q.Variables)
	}
}

func TestOnlyNamesAndMeasuresAreSent(t *testing.T) {
	config, server := withService(t, 0)
	e := rigtest.Open(t, config)
	mustImport(t, e, stores)
	mustCheck(t, e, rig.CheckRequest{Text: `Our source Wanjiru met us in Kapsabet. In Kenya she hid 14 ledgers behind the confidential boiler.
In Peru, Otieno sold 400 goats to a secret buyer in 2019.
Hill Top's revenue was $20 million in 2023. Despite the secret inquiry, Kenya had 2.1 million beehives in 2019.`})
	for _, question := range []string{"is my secret diary safe", "population in cash"} {
		if _, err := e.Query(t.Context(), question); err != nil {
			t.Fatal(err)
		}
	}
	sent := strings.ToLower(fmt.Sprint(server.Requests()))
	for _, private := range []string{"wanjiru", "kapsabet", "ledgers", "otieno", "secret", "hill", "revenue", `"cash"`} {
		if strings.Contains(sent, private) || !strings.Contains(sent, "beehives") {
			t.Errorf("looking for %q in %s", private, sent)
		}
	}
}

func TestACorrectionMayChooseWhatOnlyTheServiceKnows(t *testing.T) {
	config, _ := withService(t, 0)
	e := rigtest.Open(t, config)
	report := mustCheck(t, e, rig.CheckRequest{Text: "The population of Punjab was 5,500 in 2019."})
	corrected, err := e.Correct(t.Context(), report.ID, 0, rig.Correction{Variable: "Count_Beehive", Place: "wikidataId/Q84"})
	if err != nil || reasons(report) != "[ambiguous]" || reasons(corrected) != "[agrees]" {
		t.Errorf("got %s and then %s, %v", reasons(report), reasons(corrected), err)
	}
}

func TestALongTextAsksOnlySoMuch(t *testing.T) {
	config, server := withService(t, 0)
	var text strings.Builder
	for i := range 210 {
		fmt.Fprintf(&text, "The population of Zq%c%cx was 9,100 in 2019.\n\n", 'a'+i/26, 'a'+i%26)
	}
	report := mustCheck(t, rigtest.Open(t, config), rig.CheckRequest{Text: text.String()})
	if strings.Count(reasons(report), "budget") != 10 || len(server.Requests()) > 50 {
		t.Errorf("got %s after %d requests", reasons(report), len(server.Requests()))
	}
}

func TestFailuresNeverGiveAWrongVerdict(t *testing.T) {
	want := strings.Fields(strings.Trim(tenReasons, "[]"))
	for seed := range uint64(4) {
		config, server := withService(t, 0)
		// A portal's page is not retried, so some of these failures reach the claims.
		server.Fail(standin.Randomly(seed, 1.0/3, standin.Portal, standin.Internal, standin.Cut, standin.Quota))
		report := mustCheck(t, rigtest.Open(t, config), rig.CheckRequest{Text: tenClaims})
		wrong := len(report.Claims) != len(want)
		for i := 0; i < len(want) && !wrong; i++ {
			wrong = !slices.Contains([]string{want[i], "source_error"}, string(report.Claims[i].Reason))
		}
		if wrong {
			t.Errorf("seed %d: got %s", seed, reasons(report))
		}
	}
}

func TestWithTheServiceDownLocalDataOnlyVerifies(t *testing.T) {
	config, server := withService(t, 0)
	server.Fail(standin.Always(standin.Drop))
	report := mustCheck(t, rigtest.Open(t, config), rig.CheckRequest{Text: tenClaims})
	if want := "[agrees" + strings.Repeat(" source_error", 9) + "]"; reasons(report) != want {
		t.Fatalf("got %s", reasons(report))
	}
	if got := report.Claims[0].Explanation; !strings.Contains(got, "local data") || !strings.Contains(got, "failed") {
		t.Errorf("got %s", got)
	}
}

func BenchmarkTenClaimsCold(b *testing.B) {
	config, server := withService(b, 100*time.Millisecond)
	for b.Loop() {
		b.StopTimer()
		config.DataDir = b.TempDir()
		e := rigtest.Open(b, config)
		if err := e.Load(b.Context()); err != nil {
			b.Fatal(err)
		}
		b.StartTimer()
		if _, err := e.Check(b.Context(), rig.CheckRequest{Text: tenClaims, Discard: true}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(server.Requests()))/float64(b.N), "requests/op")
}
