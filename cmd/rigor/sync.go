package main

import (
	"cmp"
	"context"

	"rigor/rig"
	"rigor/stat"
)

// syncSources are the flags of the commands that can sync.
type syncSources struct {
	CatalogueURL string `group:"Sources of a sync" placeholder:"URL" help:"Where Data Commons' repositories are served."`
	WorldBankURL string `group:"Sources of a sync" placeholder:"URL" help:"The World Bank's API."`
	CensusURL    string `group:"Sources of a sync" placeholder:"URL" help:"The US Census Bureau's folder of population estimates."`
}

type syncCommand struct {
	Parts      []string `arg:"" optional:"" name:"part" help:"worldbank, census or catalogue. The default is all three, or none with --variables."`
	Variables  []string `placeholder:"DCID" help:"Variables to mirror from Data Commons, which needs a key or --dc-url."`
	Within     string   `placeholder:"DCID" help:"The place to mirror them for (default: Earth)."`
	PlaceTypes []string `placeholder:"TYPE" help:"Types of place inside it to mirror too (default within Earth: Country)."`

	Sources syncSources `embed:""`
}

func (c syncCommand) Run(ctx context.Context, s *session) error {
	request := rig.SyncRequest{Parts: c.Parts, Variables: c.Variables, Within: c.Within, PlaceTypes: c.PlaceTypes}
	parts, err := s.engine.PlanSync(request, rig.SyncSources(c.Sources))
	if err != nil {
		return err
	}
	var outcomes []rig.Outcome
	for _, part := range parts {
		outcomes = append(outcomes, s.engine.Sync(ctx, part))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return cmp.Or(show(s.terminal, outcomes, s.printOutcomes), rig.SyncFailure(outcomes))
}

func (t *terminal) printOutcomes(outcomes []rig.Outcome) {
	for _, o := range outcomes {
		if o.Dataset != nil {
			t.printIn(stat.Verified, "synced  ")
			t.printf("%s: %s\n", o.Name, o.Dataset.Counts())
		} else {
			t.printIn(stat.Contradicted, "failed  ")
			t.printf("%s: %s\n", o.Name, o.Error)
		}
		for _, note := range o.Notes {
			t.printf("        %s\n", note)
		}
	}
}
