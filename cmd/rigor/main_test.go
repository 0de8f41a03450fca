package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rigor/rig/rigtest"
	"rigor/stat"
)

func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_RIGOR") != "" {
		main()
	}
	rigtest.Main(m)
}

// offline points rigor at new folders, through the flags' twins.
func offline(t *testing.T) {
	config := rigtest.Offline(t)
	t.Setenv("DC_API_KEY", "")
	t.Setenv("RIGOR_DATA_DIR", config.DataDir)
	t.Setenv("RIGOR_CACHE_DIR", config.CacheDir)
}

func rigor(t *testing.T, stdin string, args ...string) (output string, code int) {
	var stdout, stderr strings.Builder
	code = exitCode(run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr), &stderr)
	return stdout.String() + stderr.String(), code
}

func TestCommands(t *testing.T) {
	offline(t)
	observations := filepath.Join(t.TempDir(), "own.csv")
	if err := os.WriteFile(observations, []byte("entity,variable,date,value\ncountry/KEN,Count_Person,1850,1234567\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	model := rigtest.Scripted(t, "\x1b[2J"+`It had [DC("population of Kenya in 2019") --> "9 million"] people.`, "stop")
	for _, c := range []struct {
		stdin string
		args  []string
		code  int
		want  string
	}{
		{"", []string{"query", "population of Kenya in 2019"}, 0, "51,202,827"},
		{"", []string{"query", "--json", "population", "of", "Kenya", "in", "1850"}, 0, `"reason":"date_not_covered"`},
		{"", []string{"import", observations}, 0, "own.csv"},
		{"", []string{"query", "population of Kenya in 1850"}, 0, "1,234,567"},
		{"", []string{"data"}, 0, "own.csv"},
		{"", []string{"query", "population of Narnia"}, 0, "Narnia"},
		{"", []string{"query", " "}, 2, "empty"},
		{"", []string{"map", "life expectancy in Peru"}, 0, "LifeExpectancy_Person"},
		{"Kenya had 51 million people in 2019.", []string{"check"}, 0, "1 verified"},
		{"Kenya had 55 million people in 2019.", []string{"check", "--tolerance-revision=0.1"}, 0, "1 verified"},
		{"Kenya had 9 million people in 2019.", []string{"check", "-", "--format=md"}, 1, "Kenya had 51.2 million[^1] people"},
		{`[DC("mothers who lose their lives giving birth in Peru") --> "8"]`, []string{"check"}, 2, "source error"},
		{"", []string{"check", "missing.txt"}, 2, "missing.txt"},
		{"", []string{"check", "--colour"}, 2, "--colour"},
		{"", []string{"reports"}, 0, "Kenya had 9 million people in 2019."},
		{"", []string{"ask", "Kenya?", "--model-url", model.URL, "--model", model.Name}, 0, "It had 51.2 million people."},
		{"", []string{"ask", "Kenya?", "--model-url", os.Getenv("HF_ENDPOINT") + "/v1"}, 2, "127.0.0.1"},
	} {
		output, code := rigor(t, c.stdin, c.args...)
		if code != c.code || !strings.Contains(output, c.want) || strings.Contains(output, "\x1b") {
			t.Errorf("%q exits %d, want %d with %q:\n%s", c.args, code, c.code, c.want, output)
		}
	}
}

func TestAReportSurvivesAKilledServer(t *testing.T) {
	offline(t)
	api, kill := startServer(t)
	var report stat.Report
	if _, err := api.R().SetBody(`{"text": "Kenya had 51 million people in 2019."}`).SetResult(&report).Post("/check"); err != nil {
		t.Fatal(err)
	}
	kill()
	if output, code := rigor(t, "", "reports", "show", report.ID); code != 0 || !strings.Contains(output, "1 verified") {
		t.Errorf("exits %d:\n%s", code, output)
	}
}
