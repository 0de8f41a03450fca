package web

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"rigor/datacommons/standin"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/jobs"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

func (*fakeEngine) Inventory(context.Context) (i rig.Inventory, _ error) { return i, nil }
func (*fakeEngine) RemoveDataset(context.Context, string) error          { return nil }
func (*fakeEngine) Service() (s rig.ServiceStatus)                       { return s }
func (*fakeEngine) SaveKey(context.Context, string) error                { return nil }
func (*fakeEngine) RemoveKey() error                                     { return nil }
func (*fakeEngine) Variables(context.Context, string, int, int) (l rig.VariableList, _ error) {
	return l, nil
}

type idleQueue struct{}

func (idleQueue) Sync(context.Context, rig.SyncRequest) (j jobs.Job, _ error)     { return j, nil }
func (idleQueue) Import(context.Context, string, io.Reader) (j jobs.Job, _ error) { return j, nil }
func (idleQueue) Job(context.Context, int64) (j jobs.Job, _ error)                { return j, nil }
func (idleQueue) Cancel(context.Context, int64) (j jobs.Job, _ error)             { return j, nil }
func (idleQueue) Recent(context.Context, int) ([]jobs.Job, error)                 { return nil, nil }

const (
	trialKey  = "a-trial-key"
	goodSheet = "entity,variable,date,value\ncountry/KEN,Count_Person,1850,1234567\n"
	badSheet  = goodSheet + "country/KEN,Count_Person,1851,<b>many</b>\n"
)

// A dataSite is the real engine and queue. All that it could fetch from is one stand-in, which has no catalogue.
type dataSite struct {
	http.Handler
	t       *testing.T
	service *standin.Server
}

func newDataSite(t *testing.T, live bool) dataSite {
	service := standin.Start(t, standin.Options{
		Data: datasettest.Set(t, datasettest.Data{
			Variables: []stat.Variable{{DCID: "Count_Person", Name: "Population"}},
			Places:    []stat.Place{{DCID: "country/KEN", Name: "Kenya"}},
			Series:    []stat.Series{datasettest.Series("Count_Person", "country/KEN", map[string]float64{"1900": 7654321})},
		}),
		Indicators: map[string]string{"SP.POP.TOTL": "Count_Person"}, Key: trialKey,
	})
	config := rigtest.Offline(t)
	if live {
		config.Service.URL = service.URL
	}
	engine := rigtest.Open(t, config)
	queue, err := jobs.Open(t.Context(), engine, jobs.Options{Sources: rigtest.Sources(service), Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	stopped := make(chan error)
	go func() { stopped <- queue.Work(t.Context()) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return dataSite{handlerFor(t, engine, Options{Jobs: queue}), t, service}
}

func (s dataSite) send(r *http.Request, status int, phrases ...string) *httptest.ResponseRecorder {
	s.t.Helper()
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	expect(s.t, w, status, phrases...)
	return w
}

func (s dataSite) get(path string, phrases ...string) string {
	s.t.Helper()
	return s.send(request("GET", path, ""), 200, phrases...).Body.String()
}

// run starts a job and waits for its end.
func (s dataSite) run(r *http.Request) jobs.Job {
	s.t.Helper()
	job := decode[jobs.Job](s.t, s.send(r, http.StatusAccepted).Body)
	for ; !job.Finished(); time.Sleep(20 * time.Millisecond) {
		job = decode[jobs.Job](s.t, strings.NewReader(s.get(fmt.Sprint("/api/v1/jobs/", job.ID))))
	}
	return job
}

func TestAnUploadIsListedReplacedAndRemoved(t *testing.T) {
	site := newDataSite(t, false)
	const question = "/explore?q=population+of+Kenya+in+1850"
	site.get(question, "Sync fresh figures", "/data#key", "/data#upload")

	if job := site.run(upload("/api/v1/data/datasets", "own.csv", badSheet)); job.State != jobs.Failed || !strings.HasPrefix(job.Error, "own.csv, line 3: ") {
		t.Errorf("got %+v", job)
	}
	site.get("/data", "own.csv, line 3", "&lt;b&gt;many")

	site.run(upload("/api/v1/data/datasets", "own.csv", strings.Replace(goodSheet, "1234567", "1", 1)))
	job := site.run(upload("/api/v1/data/datasets", `C:\sheets\own.csv`, goodSheet))
	site.get(question, "1,234,567")
	site.get("/api/v1/data/variables?q=COUNT_person&limit=1", `{"dataset":"own.csv","places":1,"observations":1,"first":"1850","latest":"1850"}`)
	inventory := decode[rig.Inventory](t, strings.NewReader(site.get("/api/v1/data", "CC BY 4.0")))
	if len(inventory.Datasets) != 2 || inventory.Datasets[1].Latest != "1850" {
		t.Errorf("got %+v", inventory)
	}

	address := "/api/v1/data/datasets/" + job.Outcomes[0].Dataset.ID
	site.send(request("DELETE", address, ""), 204)
	site.send(request("DELETE", address, ""), 404)
	site.get(question, "No figure for that date")

	site.send(request("POST", "/api/v1/data/datasets", "{}"), 400, "choose a file")
	site.send(upload("/data/upload", "..", goodSheet), 400, "ordinary name", "Loaded now")
	site.send(request("GET", "/api/v1/jobs/99", ""), 404)
}

func TestASyncKeepsThePartsThatSucceed(t *testing.T) {
	site := newDataSite(t, false)
	site.get("/", "Sync fresh figures")
	site.send(request("POST", "/api/v1/data/sync", `{"parts": ["moon"]}`), 400, "worldbank, census, catalogue")
	site.send(request("POST", "/api/v1/data/sync", `{"variables": ["Count_Person"]}`), 400, "DC_API_KEY")

	job := site.run(request("POST", "/api/v1/data/sync", ""))
	if job.State != jobs.Failed || len(job.Outcomes) != 3 || job.Outcomes[0].Dataset == nil || job.Outcomes[2].Error == "" {
		t.Fatalf("got %+v", job)
	}
	site.get("/explore?q=population+of+Kenya+in+1900", "7,654,321")
	if strings.Contains(site.get("/"), "Sync fresh figures") {
		t.Error("the home page still offers a sync")
	}
}

func TestAKeyIsUsedAtOnceAndNeverShown(t *testing.T) {
	site := newDataSite(t, true)
	const question = "/explore?q=population+of+Kenya+in+1900"
	form := []string{"Content-Type", "application/x-www-form-urlencoded"}
	site.get(question, "The lookup failed")
	shown := site.send(request("POST", "/data/key", "key=not-"+trialKey, form...), 400, "did not accept").Body.String()
	site.send(request("POST", "/data/key", "key="+trialKey, form...), 303)
	shown += site.get(question, "7,654,321") + site.get("/data", "Remove the key") + site.get("/api/v1/data", `"key":"saved"`)
	site.send(request("DELETE", "/api/v1/data/key", ""), 204)
	site.get("/data", "Check and save")
	shown += site.send(request("PUT", "/api/v1/data/key", `{"key": "`+trialKey+`"}`), 200, `"sends_key":true`).Body.String()
	if strings.Contains(shown, trialKey) {
		t.Error("the key was shown")
	}
}
