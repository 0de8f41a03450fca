//go:build models

package statement

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"rigor/internal/hub"
	"rigor/internal/model/ollama"
	"rigor/stat"
)

// The built-in model may be made the default judge only once this test fails.
func TestTheBuiltInModelIsNoJudge(t *testing.T) {
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	cache = filepath.Join(cache, "rigor")
	builtin := ollama.NewBuiltin(ollama.Options{Hub: hub.New(cache, nil), CacheDir: cache})
	defer builtin.Close()
	rows := []stat.Evidence{
		{VariableName: "Population", PlaceName: "Kenya", Date: "2019", Value: 51e6},
		{VariableName: "Population", PlaceName: "Fiji", Date: "2019", Value: 9e5},
	}
	right, all := 0, 0
	for want, statements := range map[stat.Opinion][]string{
		stat.Supported: {"Kenya is the bigger of the two.", "Fiji has far fewer people.", "Kenyans outnumber Fijians.", "Fiji is short of a million people."},
		stat.Refuted:   {"Fiji is the bigger of the two.", "The two are about the same size.", "Fijians outnumber Kenyans.", "Kenya is all but empty."},
		stat.Undecided: {"Kenya is the richer of the two.", "Fiji is growing quickly.", "Most Kenyans are young.", "Tourism explains the gap."},
	} {
		for _, statement := range statements {
			got, err := Judge(t.Context(), builtin, rows, "", statement)
			if err != nil && !errors.Is(err, errNoOpinion) {
				t.Fatal(err)
			}
			if all++; got == want {
				right++
			}
		}
	}
	t.Logf("%d of %d are right", right, all)
	if right*10 >= all*9 {
		t.Error("the built-in model reaches 90%")
	}
}
