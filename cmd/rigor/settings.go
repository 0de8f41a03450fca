package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"rigor/datacommons"
	"rigor/internal/model"
	"rigor/rig"
	"rigor/stat"
)

// settings are the flags that every command takes. Each has a twin: --data-dir is RIGOR_DATA_DIR.
type settings struct {
	JSON bool `help:"Print what the API returns."`

	DataDir    string `group:"Folders" placeholder:"DIR" help:"Where reports and imports are kept (default: ${data_dir})."`
	DB         string `group:"Folders" placeholder:"FILE" help:"The SQLite database (default: rigor.db in the data folder)."`
	CacheDir   string `group:"Folders" placeholder:"DIR" help:"Where downloads are kept (default: ${cache_dir})."`
	EncoderDir string `group:"Folders" placeholder:"DIR" help:"A copy of all-MiniLM-L6-v2, to use instead of downloading it."`
	ModelDir   string `group:"Folders" placeholder:"DIR" help:"A copy of the built-in model's base, to use instead of downloading it."`

	DCURL     string        `name:"dc-url" group:"Data Commons" placeholder:"URL" help:"A self-hosted Data Commons, up to /v2/. For the public one, only set DC_API_KEY."`
	DCKeyHost string        `name:"dc-key-host" group:"Data Commons" placeholder:"HOST" help:"A further host that may be sent DC_API_KEY, such as a company's gateway."`
	DCMaxAge  time.Duration `name:"dc-max-age" group:"Data Commons" default:"24h" help:"How long its replies are reused."`

	ModelURL   string `group:"Model" placeholder:"URL" help:"An OpenAI-compatible server, ending in /v1, to use instead of the built-in model. Its key is read from RIGOR_MODEL_KEY."`
	Model      string `group:"Model" placeholder:"NAME" help:"The model's name on that server."`
	ModelStyle string `group:"Model" placeholder:"STYLE" enum:"tuned,prompted," default:"" help:"Whether the model writes calls unasked (tuned) or must be instructed (prompted)."`

	JudgeModel string  `group:"Model" placeholder:"NAME" help:"A chat model to judge statements without a number. With none, they are listed as unchecked."`
	JudgeURL   string  `group:"Model" placeholder:"URL" help:"The judge's server, if not --model-url. Its key is read from RIGOR_JUDGE_KEY."`
	Gate       float64 `group:"Model" default:"${gate}" help:"Ask for a call where the model starts a bare number with less confidence than this; 0 never asks."`

	Budget budget `group:"Budgets for one answer" embed:"" prefix:"budget-"`

	Tolerance tolerances `group:"Tolerances, as shares of a figure" embed:"" prefix:"tolerance-"`
}

type budget struct {
	Lookups       int           `default:"${lookups}" help:"How many measures of places may be looked up."`
	Interruptions int           `default:"${interruptions}" help:"How often the model may be stopped and resumed."`
	Tokens        int           `default:"${tokens}" help:"How many tokens the model may write."`
	Time          time.Duration `default:"${time}" help:"How long it may take."`
}

type tolerances struct {
	Revision        float64 `default:"${revision}" help:"Allowed beyond half of the last written digit."`
	HalfDigitCap    float64 `default:"${half_digit_cap}" help:"The most that this half digit is worth."`
	TrailingZeroCap float64 `default:"${trailing_zero_cap}" help:"The most rounding that trailing zeros stand for."`
	About           float64 `default:"${about}" help:"The least agreement that “about” gives."`
	Close           float64 `default:"${close}" help:"How far past agreement a figure is too near to call wrong."`
}

func defaults() kong.Vars {
	t, b := stat.DefaultTolerances(), rig.DefaultBudget()
	return kong.Vars{
		"lookups": fmt.Sprint(b.Lookups), "interruptions": fmt.Sprint(b.Interruptions), "tokens": fmt.Sprint(b.Tokens),
		"time": b.Time.String(), "gate": fmt.Sprint(rig.DefaultGate),
		"version": version(), "data_dir": defaultDataDir(), "cache_dir": defaultCacheDir(),
		"revision": fmt.Sprint(t.Revision), "half_digit_cap": fmt.Sprint(t.HalfDigitCap),
		"trailing_zero_cap": fmt.Sprint(t.TrailingZeroCap), "about": fmt.Sprint(t.About), "close": fmt.Sprint(t.Close),
	}
}

func defaultDataDir() string  { return filepath.Join(xdg.DataHome, "rigor") }
func defaultCacheDir() string { return filepath.Join(xdg.CacheHome, "rigor") }

func (s settings) config(progress stat.ProgressFunc) (rig.Config, error) {
	t := s.Tolerance
	for _, share := range []float64{t.Revision, t.HalfDigitCap, t.TrailingZeroCap, t.About, t.Close} {
		if valid := share >= 0 && share < 1; !valid {
			return rig.Config{}, fmt.Errorf("the tolerance %v is not a share from 0 up to 1; write 0.05 for 5%%", share)
		}
	}
	if b := s.Budget; min(b.Lookups, b.Interruptions, b.Tokens) < 1 || b.Time <= 0 {
		return rig.Config{}, fmt.Errorf("a budget must be above zero; --no-intervene turns interruptions off")
	}
	if valid := s.Gate >= 0 && s.Gate <= 1; !valid {
		return rig.Config{}, fmt.Errorf("--gate takes a probability from 0 to 1")
	}
	if strings.Contains(s.DB, "://") {
		return rig.Config{}, fmt.Errorf("--db takes the path of a SQLite file, not a URL")
	}
	return rig.Config{
		DataDir: cmp.Or(s.DataDir, defaultDataDir()), CacheDir: cmp.Or(s.CacheDir, defaultCacheDir()),
		DB: s.DB, EncoderDir: s.EncoderDir,
		// Keys have no flags, which would show them to every user of the machine.
		Service: rig.ServiceConfig{
			Options: datacommons.Options{URL: s.DCURL, Key: os.Getenv("DC_API_KEY"), KeyHost: s.DCKeyHost}, MaxAge: s.DCMaxAge,
		},
		Model: rig.ModelConfig{
			URL: s.ModelURL, Name: s.Model, Key: os.Getenv("RIGOR_MODEL_KEY"), Style: model.Style(s.ModelStyle), Dir: s.ModelDir,
		},
		Judge:  rig.ModelConfig{URL: s.JudgeURL, Name: s.JudgeModel, Key: os.Getenv("RIGOR_JUDGE_KEY")},
		Budget: rig.Budget(s.Budget), Gate: cmp.Or(s.Gate, -1),
		Tolerances: stat.Tolerances(t), Progress: progress,
	}, nil
}
