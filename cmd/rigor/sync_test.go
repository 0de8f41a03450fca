package main

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-resty/resty/v2"

	"rigor/datacommons/standin"
	"rigor/internal/dataset/datasettest"
	"rigor/internal/jobs"
	"rigor/rig/rigtest"
)

const trialKey = "a-trial-key"

// syncFromStandIn points every source at a stand-in, which has no catalogue.
func syncFromStandIn(t *testing.T) *standin.Server {
	offline(t)
	service := standin.Start(t, standin.Options{
		Data: datasettest.Set(t, standin.Sample(2)), Indicators: map[string]string{"SP.POP.TOTL": "Count_Person"}, Key: trialKey,
	})
	sources := rigtest.Sources(service)
	t.Setenv("RIGOR_CATALOGUE_URL", sources.CatalogueURL)
	t.Setenv("RIGOR_WORLD_BANK_URL", sources.WorldBankURL)
	t.Setenv("RIGOR_CENSUS_URL", sources.CensusURL)
	return service
}

func expectRun(t *testing.T, args []string, wantCode int, phrases ...string) {
	t.Helper()
	output, code := rigor(t, "", args...)
	for _, phrase := range phrases {
		if code != wantCode || !strings.Contains(output, phrase) || strings.Contains(output, trialKey) {
			t.Errorf("%q exits %d, want %d with %q and without the key:\n%s", args, code, wantCode, phrase, output)
		}
	}
}

func TestSync(t *testing.T) {
	service := syncFromStandIn(t)
	expectRun(t, []string{"data"}, 0, "rigor sync")
	expectRun(t, []string{"sync", "moon"}, 2, "worldbank, census, catalogue")
	expectRun(t, []string{"sync", "--variables", "Yield_1"}, 2, "DC_API_KEY")
	expectRun(t, []string{"sync", "catalogue", "worldbank"}, 2, "synced  World Bank indicators: 2 observations", "failed  Data Commons' catalogue", "1 of 2 parts")
	expectRun(t, []string{"query", "--json", "population of Kenya in 2021"}, 0, `"value":53,`, `"origin":"sync"`)

	t.Setenv("RIGOR_DC_URL", service.URL)
	t.Setenv("DC_API_KEY", trialKey)
	expectRun(t, []string{"sync", "--json", "--variables", "Yield_1,Yield_2", "--within", "country/KEN", "--place-types", "County"}, 0, `"observations":4`)
}

func TestDoctor(t *testing.T) {
	t.Setenv("RIGOR_DC_URL", syncFromStandIn(t).URL)
	t.Setenv("DC_API_KEY", trialKey)
	withModel := func(reply string, more ...string) []string {
		model := rigtest.Scripted(t, reply, "stop")
		return append([]string{"doctor", "--model-url", model.URL, "--model", model.Name}, more...)
	}
	const call = `It had [DC("population of Kenya") --> "9 million"]`
	expectRun(t, withModel(call, "--skip", "encoder"), 0, "ok       data ", "skipped  encoder", "with the key in DC_API_KEY", `wrote the call "population of Kenya"`)

	t.Setenv("DC_API_KEY", "not-"+trialKey)
	damaged := t.TempDir() + "/damaged.db"
	if err := os.WriteFile(damaged, []byte(strings.Repeat("no database ", 100)), 0o600); err != nil {
		t.Fatal(err)
	}
	expectRun(t, withModel("Many.", "--json", "--db", damaged), 2,
		"failed: database, encoder, datacommons, model", "it needs the database", "was not accepted", "without a call", "--encoder-dir")
}

// startServer runs rigor as a process of its own, so that it can be killed.
func startServer(t *testing.T) (api *resty.Client, kill func()) {
	server := exec.Command(os.Args[0], "serve", "--addr", "127.0.0.1:0")
	server.Env = append(os.Environ(), "RUN_AS_RIGOR=1")
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	kill = func() { _, _ = server.Process.Kill(), server.Wait() }
	t.Cleanup(kill)
	ready, _ := bufio.NewReader(stdout).ReadString('\n')
	return resty.New().SetBaseURL(strings.TrimSpace(strings.TrimPrefix(ready, "rigor is ready at ")) + "/api/v1"), kill
}

func TestJobsAreResumedAfterAKill(t *testing.T) {
	service := syncFromStandIn(t)
	const killAt = 100
	midway, killed := make(chan struct{}), make(chan struct{})
	release := sync.OnceFunc(func() { close(killed) })
	defer release()
	requests := 0
	service.Fail(func(standin.Request) standin.Fault {
		if requests++; requests == killAt {
			close(midway)
			<-killed
		}
		return standin.None
	})
	api, kill := startServer(t)
	start := func(path string, request *resty.Request) {
		if response, err := request.Post(path); err != nil || response.StatusCode() != http.StatusAccepted {
			t.Fatal(response, err)
		}
	}
	start("/data/sync", api.R().SetBody(`{"parts": ["worldbank"]}`))
	<-midway
	start("/data/datasets", api.R().SetFileReader("file", "own.csv", strings.NewReader("entity,variable,date,value\ncountry/KEN,Count_Person,1850,1234567\n")))
	kill()
	release()

	api, _ = startServer(t)
	var list struct{ Jobs []jobs.Job }
	for ; len(list.Jobs) == 0 || !list.Jobs[0].Finished() || !list.Jobs[1].Finished(); time.Sleep(20 * time.Millisecond) {
		if _, err := api.R().SetResult(&list).Get("/jobs"); err != nil || len(list.Jobs) != 2 {
			t.Fatal(list, err)
		}
	}
	expectRun(t, []string{"query", "population of Kenya in 1850"}, 0, "1,234,567")
	expectRun(t, []string{"query", "--json", "population of Kenya in 2021"}, 0, `"value":53,`)
	const indicators = 300
	if again := len(service.Requests()) - indicators; again > killAt/2 {
		t.Errorf("%d downloads were made again", again)
	}
}
