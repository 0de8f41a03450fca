package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"rigor/rig"
	"rigor/stat"
)

type doctorCommand struct {
	Skip []string `enum:"encoder,datacommons,model" placeholder:"CHECK" help:"Leave out checks that use the network: ${enum}."`
}

// diagnose stands in for Run, because it must also work where no engine can be opened.
func (c doctorCommand) diagnose(ctx context.Context, config rig.Config, t *terminal) error {
	findings := rig.Diagnose(ctx, config, c.Skip...)
	if err := cmp.Or(ctx.Err(), show(t, findings, t.printFindings), t.flush()); err != nil {
		return err
	}
	var failed []string
	for _, f := range findings {
		if f.Status == rig.CheckFailed {
			failed = append(failed, f.Check)
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("these checks failed: %s", strings.Join(failed, ", "))
	}
	return nil
}

func (t *terminal) printFindings(findings []rig.Finding) {
	colourOf := map[string]stat.Verdict{rig.CheckOK: stat.Verified, rig.CheckSkipped: stat.Unverified, rig.CheckFailed: stat.Contradicted}
	for _, f := range findings {
		t.printIn(colourOf[f.Status], "%-9s", f.Status)
		t.printf("%-14s%s\n", f.Check, f.Detail)
		if f.Remedy != "" {
			t.printf("%23s%s\n", "", f.Remedy)
		}
	}
}
