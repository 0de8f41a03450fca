package rig

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"rigor/datacommons"
	"rigor/internal/dataset"
	"rigor/internal/mirror"
	"rigor/stat"
)

// mirrorTimeout suits requests for hundreds of series, which nobody sits waiting for.
const mirrorTimeout = 3 * time.Minute

// A SyncRequest chooses what to fetch. The zero value means every part that needs no key.
type SyncRequest struct {
	Parts      []string `json:"parts,omitempty" doc:"Any of worldbank, census and catalogue. The default is all, or none where variables are named."`
	Variables  []string `json:"variables,omitempty" doc:"DCIDs of variables to mirror from the live service."`
	Within     string   `json:"within,omitempty" doc:"The DCID of the place to mirror them for. The default is Earth."`
	PlaceTypes []string `json:"place_types,omitempty" doc:"Types of place inside it to mirror too. The default within Earth is Country."`
}

// SyncSources are the base URLs of the parts that need no key. An empty one is the publisher's own.
type SyncSources struct{ CatalogueURL, WorldBankURL, CensusURL string }

// An Outcome says how the making of one dataset ended: with the dataset, or with an error.
type Outcome struct {
	Name    string        `json:"name"`
	Dataset *dataset.Info `json:"dataset,omitempty"`
	Error   string        `json:"error,omitempty"`
	// Notes say what was left out without failing.
	Notes []string `json:"notes,omitempty"`
}

// A SyncPart is one dataset of a sync, not yet fetched.
type SyncPart struct {
	mirror.Part
	notes *[]string
}

// PlanSync checks a request and lists its parts. It does no I/O.
func (e *Engine) PlanSync(req SyncRequest, from SyncSources) ([]SyncPart, error) {
	notes := new([]string)
	options := mirror.Options{
		StagingDir:   filepath.Join(e.config.CacheDir, "sync"),
		CatalogueURL: from.CatalogueURL, WorldBankURL: from.WorldBankURL, CensusURL: from.CensusURL,
		Progress: e.activity.report, Note: func(note string) { *notes = append(*notes, note) },
	}
	parts, err := chooseParts(mirror.Plan(options), req)
	if err != nil {
		return nil, err
	}
	if req.mirrors() {
		part, err := e.mirrorPart(req, options)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	plan := make([]SyncPart, len(parts))
	for i, part := range parts {
		plan[i] = SyncPart{part, notes}
	}
	return plan, nil
}

func (r SyncRequest) mirrors() bool {
	return len(r.Variables) > 0 || len(r.PlaceTypes) > 0 || r.Within != ""
}

func chooseParts(all []mirror.Part, req SyncRequest) (chosen []mirror.Part, err error) {
	var names []string
	for _, part := range all {
		name := strings.TrimPrefix(part.Source, "sync:")
		if names = append(names, name); slices.Contains(req.Parts, name) || len(req.Parts) == 0 && !req.mirrors() {
			chosen = append(chosen, part)
		}
	}
	for _, name := range req.Parts {
		if !slices.Contains(names, name) {
			return nil, stat.Errorf(stat.ErrInvalid, "a sync has no part %.40q; its parts are %s", name, strings.Join(names, ", "))
		}
	}
	return chosen, nil
}

func (e *Engine) mirrorPart(req SyncRequest, options mirror.Options) (mirror.Part, error) {
	s := e.connection.current.Load()
	if s == nil {
		return mirror.Part{}, stat.Errorf(stat.ErrInvalid, "mirroring variables needs Data Commons: get a key at %s and set DC_API_KEY, or give --dc-url", datacommons.KeysURL)
	}
	patient := s.options
	patient.Timeout = mirrorTimeout
	client, err := datacommons.New(patient)
	if err != nil {
		return mirror.Part{}, err
	}
	return mirror.Mirror(client, mirror.Selection{Variables: req.Variables, Parent: req.Within, PlaceTypes: req.PlaceTypes}, options)
}

// Sync fetches and imports one part, all or nothing. What it downloaded before a failure or a
// kill is not fetched again. A plan's parts are synced one at a time.
func (e *Engine) Sync(ctx context.Context, part SyncPart) Outcome {
	*part.notes = nil
	added, err := e.Import(ctx, Import{
		Source: part.Source, Name: part.Name, Origin: stat.OriginSync,
		Fill: func(w *dataset.Writer, known *dataset.Set) error { return part.Fill(ctx, w, known.Datasets()[0]) },
	})
	outcome := Outcome{Name: part.Name, Notes: *part.notes}
	if err != nil {
		outcome.Error = strings.TrimPrefix(err.Error(), part.Name+": ")
		return outcome
	}
	outcome.Dataset = &added[0]
	if err := part.Clear(); err != nil {
		outcome.Notes = append(outcome.Notes, "Its downloads could not be deleted: "+err.Error())
	}
	return outcome
}

// SyncFailure is nil where every part of a sync succeeded.
func SyncFailure(outcomes []Outcome) error {
	failed := slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool { return o.Error == "" })
	const again = "another sync reuses what was downloaded"
	switch len(failed) {
	case 0:
		return nil
	case len(outcomes):
		return stat.Errorf(stat.ErrUnavailable, "nothing was synced; %s", again)
	}
	return stat.Errorf(stat.ErrUnavailable, "%d of %d parts failed; %s", len(failed), len(outcomes), again)
}
