package mirror

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"rigor/datacommons"
	"rigor/datacommons/standin"
	"rigor/internal/dataset"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/ingest/worldbank"
	"rigor/internal/quantity"
	"rigor/internal/retry"
	"rigor/stat"
)

type values = map[string]float64

const worldBankPart, censusPart, cataloguePart = 0, 1, 2

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// at points every source at a loopback server.
func at(t *testing.T, url string) Options {
	return Options{
		StagingDir:   t.TempDir(),
		CatalogueURL: url + standin.FilesPath, WorldBankURL: url + standin.WorldBankPath + "/", CensusURL: url + standin.CensusPath,
		patience: retry.Policy{Attempts: 20, FirstWait: time.Millisecond, MaxWait: 2 * time.Millisecond, Connections: parallel},
	}
}

func fill(ctx context.Context, t *testing.T, part Part) (*dataset.Set, error) {
	builtIn := datasettest.Dataset(t, datasettest.Data{Places: []stat.Place{
		{DCID: "europe", Name: "Europe", Types: []string{"Continent"}},
		{DCID: "country/FRA", Name: "France", Types: []string{"Country"}, Parents: []string{"europe"}},
		{DCID: "country/REU", Name: "Réunion", Types: []string{"Country"}, Parents: []string{"africa"}},
		{DCID: "geoId/46102", Name: "Oglala Lakota County", Types: []string{"County"}, Parents: []string{"geoId/46"}},
	}})
	d, err := datasettest.Build(t, dataset.Info{Origin: stat.OriginSync}, func(w *dataset.Writer) error { return part.Fill(ctx, w, builtIn) })
	return dataset.NewSet(d), err
}

func filled(t *testing.T, part Part) *dataset.Set {
	t.Helper()
	set, err := fill(t.Context(), t, part)
	must(t, err)
	return set
}

// wantSeries checks a key's only series, and returns it.
func wantSeries(t *testing.T, set *dataset.Set, variable, place, want string) stat.Series {
	t.Helper()
	found := set.Observe(t.Context(), []stat.Key{{Variable: variable, Place: place}})[0]
	if len(found.Series) != 1 {
		t.Fatalf("%s of %s: got %+v", variable, place, found)
	}
	s := found.Series[0]
	if got := fmt.Sprint(s.Place.Name, s.Points); got != want || slices.Contains([]string{s.Facet.Source, s.Facet.URL, s.Facet.Licence, s.Facet.Edition}, "") {
		t.Errorf("got %s from %+v, want %s with its credit", got, s.Facet, want)
	}
	return s
}

func world(t *testing.T) standin.Options {
	const realGDP = "worldBank/NY_GDP_PCAP_KD"
	data := datasettest.Data{
		Variables: []stat.Variable{{DCID: realGDP, Name: "GDP per capita (constant 2020 US$)"}},
		Places:    []stat.Place{{DCID: "country/XKS", Name: "Kosovo"}, {DCID: "geoId/35", Name: "New Mexico"}, {DCID: "geoId/35013", Name: "Doña Ana County"}, {DCID: "geoId/0100124", Name: "Carson City"}},
		Series:    []stat.Series{datasettest.Series(realGDP, "country/XKS", values{"2024": 0})},
	}
	for i, place := range []string{"Earth", "country/XKS", "country/CHI", "country/USA", "geoId/35", "geoId/35013", "geoId/0100124"} {
		data.Series = append(data.Series, datasettest.Series("Count_Person", place, values{"2024": float64(i), "2025": float64(10 + i)}))
	}
	return standin.Options{Data: datasettest.Set(t, data), Indicators: WorldBankDCIDs(), PageSize: 3}
}

func TestWorldBankSeriesArriveThroughFaults(t *testing.T) {
	server := standin.Start(t, world(t))
	server.Fail(standin.Randomly(1, 1.0/3, standin.Quota, standin.Internal, standin.Gateway, standin.Cut, standin.Drop))
	opts := at(t, server.URL)
	var note string
	var last stat.Progress
	opts.Note, opts.Progress = func(text string) { note = text }, func(p stat.Progress) { last = p }
	set := filled(t, Plan(opts)[worldBankPart])
	wantSeries(t, set, "Count_Person", "Earth", "Earth[{2024 0} {2025 10}]")
	wantSeries(t, set, "Count_Person", "country/XKS", "Kosovo[{2024 1} {2025 11}]")
	if s := wantSeries(t, set, "worldBank/NY_GDP_PCAP_KD", "country/XKS", "Kosovo[{2024 0}]"); s.Facet.Unit != "constant 2020 US$" {
		t.Errorf("the unit is %q", s.Facet.Unit)
	}
	if info := set.Datasets()[0].Info(); info.Places != 3 || info.Variables != 2 || !strings.Contains(note, "SI.POV.GINI") || !last.Finished || last.Done != last.Total {
		t.Errorf("got %+v, the note %q and the progress %+v", info, note, last)
	}
}

func TestASyncResumesWhileItsDownloadsAreYoung(t *testing.T) {
	server := standin.Start(t, world(t))
	opts := at(t, server.URL)
	ctx, kill := context.WithCancel(t.Context())
	opts.Progress = func(p stat.Progress) {
		if p.Done == 200 {
			kill()
		}
	}
	part := Plan(opts)[worldBankPart]
	if _, err := fill(ctx, t, part); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	requests := func() int {
		server.Reset()
		wantSeries(t, filled(t, part), "Count_Person", "country/XKS", "Kosovo[{2024 1} {2025 11}]")
		return len(server.Requests())
	}
	if rest, none := requests(), requests(); rest == 0 || rest > len(worldbank.Indicators())-200+parallel || none != 0 {
		t.Errorf("resuming took %d requests, and then %d", rest, none)
	}
	files, err := filepath.Glob(filepath.Join(part.dir(), "*.json"))
	must(t, err)
	for _, file := range files {
		must(t, os.Chtimes(file, time.Time{}, time.Now().Add(-2*keptFor)))
	}
	old := requests()
	must(t, part.Clear())
	if cleared := requests(); old < len(worldbank.Indicators()) || cleared != old {
		t.Errorf("old downloads took %d requests, and cleared ones %d", old, cleared)
	}
}

func TestWorldBankRepliesAreNotTakenOnTrust(t *testing.T) {
	const countries = `[{"pages": 1}, [{"id": "KEN", "name": "Kenya", "region": {"value": "Africa"}}]]`
	row := func(value string) string {
		return `[{"pages": 1}, [{"countryiso3code": "KEN", "date": "2020", "value": ` + value + `}]]`
	}
	for reply, want := range map[string]string{
		row(`"1.5"`): "", row(`"many"`): "not a number", row(`null`): "none of the indicators", `[{"pages": 0}, null]`: "none of the indicators",
		`[{"message": [{"id": "105", "value": "Service currently unavailable"}]}]`: "currently unavailable",
		`[]`: "empty", `{}`: "cannot be read", "<html>": "web page",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, map[bool]string{true: countries, false: reply}[path.Base(r.URL.Path) == "country"])
		}))
		set, err := fill(t.Context(), t, Plan(at(t, server.URL))[worldBankPart])
		server.Close()
		if want == "" && err == nil {
			wantSeries(t, set, "Count_Person", "country/KEN", "Kenya[{2020 1.5}]")
		} else if !errors.Is(err, stat.ErrUnavailable) || want == "" || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", reply, err, want)
		}
	}
}

func TestTheIndicatorListIsSound(t *testing.T) {
	dcids := map[string]bool{}
	for _, in := range worldbank.Indicators() {
		unit := quantity.UnitOf(stat.Facet{Unit: in.Facet("", "").Unit}, stat.Ref{})
		if dcids[in.DCID] || strings.HasPrefix(in.Code, "MS.MIL") || in.Facet("", "").Unit != "" && unit.Dimension == quantity.Unknown {
			t.Errorf("%+v is repeated, not openly licensed, or in an unknown unit", in)
		}
		dcids[in.DCID] = true
	}
}

func TestCensusEstimatesAreReadAtTheirOwnLevels(t *testing.T) {
	set := filled(t, Plan(at(t, standin.Start(t, world(t)).URL))[censusPart])
	wantSeries(t, set, "Count_Person", "country/USA", "country/USA[{2024 3} {2025 13}]")
	wantSeries(t, set, "Count_Person", "geoId/35", "New Mexico[{2024 4} {2025 14}]")
	wantSeries(t, set, "Count_Person", "geoId/35013", "Doña Ana County[{2024 5} {2025 15}]")
	wantSeries(t, set, "Count_Person", "geoId/0100124", "Carson City[{2024 6} {2025 16}]")
	if info := set.Datasets()[0].Info(); info.Places != 4 {
		t.Errorf("got %+v", info)
	}
}

const cityFile = "SUMLEV,STATE,PLACE,NAME,ESTIMATESBASE2020,POPESTIMATE042020,POPESTIMATE2020\n" +
	"162,1,124,Alpha-Beta metropolitan government (balance),7,8,9\n157,1,124,Alpha city (pt.),1,1,1\n"

func TestTheCensusDayIsKeptApartFromJuly(t *testing.T) {
	places, err := readEstimates([]byte(cityFile), []int{cityLevel})
	must(t, err)
	if p := places[0]; len(places) != 1 || fmt.Sprint(p.Ref(), p.Base, p.July) != "{geoId/0100124 Alpha-Beta} [{2020 7}] [{2020 9}]" {
		t.Errorf("got %+v", places)
	}
	for _, bad := range []string{"", "a,b\n1,2\n", strings.Replace(cityFile, ",9", ",X", 1), cityFile[:len(cityFile)-5]} {
		if _, err := readEstimates([]byte(bad), []int{cityLevel}); err == nil {
			t.Errorf("%q was read", bad)
		}
	}
}

func FuzzDownloads(f *testing.F) {
	f.Add(cityFile)
	f.Add(`[{"pages": "1"}, [{"id": "KEN"}]]`)
	f.Fuzz(func(t *testing.T, body string) {
		if places, err := readEstimates([]byte(body), []int{stateLevel, cityLevel}); err == nil && len(places) == 0 {
			t.Error("no places and no error")
		}
		if head, _, err := readPage[struct{ ID string }]([]byte(body)); err == nil && head.Pages == "" {
			t.Error("no pages and no error")
		}
	})
}

// publishedFiles holds the catalogue's files, whose contents are given by their base names.
func publishedFiles(content func(name string) []byte) fstest.MapFS {
	files := fstest.MapFS{}
	for _, file := range published {
		parts := strings.SplitN(file, "/", 4)
		files[parts[1]+"/"+parts[3]] = &fstest.MapFile{Data: content(path.Base(file))}
	}
	return files
}

func TestThePublishedCatalogueIsImported(t *testing.T) {
	variables := "not,a\ncatalogue,file\n"
	content := func(name string) []byte {
		switch {
		case strings.HasPrefix(name, "WorldGeos"):
			return []byte("dcid,mainType,name,linkedContainedInPlace,population\nEarth,Place,\"Earth,World\",,8\n")
		case strings.HasPrefix(name, "Bogus"):
			return []byte("cash\n")
		case name == "topic_cache.json":
			return []byte(`{"nodes": [{"dcid": ["dc/topic/People"], "typeOf": ["Topic"], "relevantVariableList": ["Count_Person"]}]}`)
		}
		return []byte(variables)
	}
	files := publishedFiles(content)
	part := Plan(at(t, standin.Start(t, standin.Options{Files: files}).URL))[cataloguePart]
	if _, err := fill(t.Context(), t, part); !errors.Is(err, stat.ErrInvalid) {
		t.Fatalf("got %v", err)
	}
	variables = "dcid,sentence\nCount_Person,population\n"
	for name, file := range files {
		file.Data = content(path.Base(name))
	}
	if info := filled(t, part).Datasets()[0].Info(); info.Variables != 1 || info.Places != 1 || info.Topics != 1 {
		t.Errorf("got %+v", info)
	}
}

func TestASelectionIsMirroredWithItsNames(t *testing.T) {
	server := standin.Start(t, standin.Options{Data: datasettest.Set(t, standin.Sample(450)), Key: "key", PageSize: 200})
	client, err := datacommons.New(datacommons.Options{URL: server.URL, Key: "key"})
	must(t, err)
	opts := at(t, server.URL)
	mirror := func(chosen Selection) (*dataset.Set, error) {
		part, err := Mirror(client, chosen, opts)
		if err != nil {
			return nil, err
		}
		return fill(t.Context(), t, part)
	}
	chosen := Selection{[]string{"Yield_2", "Count_Person"}, "country/KEN", []string{"County"}}
	set, err := mirror(chosen)
	must(t, err)
	wantSeries(t, set, "Count_Person", "country/KEN", "Kenya[{2020 52} {2021 53}]")
	if s := wantSeries(t, set, "Yield_2", "district/449", "District 449[{2020 4492}]"); s.Variable.Name != "Yield of crop 2" {
		t.Errorf("got %+v", s)
	}
	if children, err := set.Children("africa", "County"); err != nil || len(children) != 450 {
		t.Errorf("got %d children, %v", len(children), err)
	}
	server.Reset()
	slices.Reverse(chosen.Variables)
	if _, err := mirror(chosen); err != nil || len(server.Requests()) > 0 {
		t.Errorf("resuming gave %v after %d requests", err, len(server.Requests()))
	}
	for want, bad := range map[string]Selection{
		"name the variables":         {},
		`no variable "count_person"`: {Variables: []string{"count_person"}},
		`no "Canton" inside`:         {Variables: []string{"Count_Person"}, PlaceTypes: []string{"Canton"}},
		"no such data":               {Variables: []string{"Yield_2"}},
	} {
		if _, err := mirror(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
