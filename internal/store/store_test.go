package store

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"rigor/stat"
)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func scratch(t *testing.T) string { return filepath.Join(t.TempDir(), "a b?#%.db") }

func save(t *testing.T, s *Store, text string) stat.Report {
	t.Helper()
	r := stat.Report{
		ID: NewID(), Owner: stat.LocalCaller.ID, Text: text, CheckedAt: time.Now().UTC().Truncate(time.Second),
		Claims: []stat.Claim{{Judgement: stat.Judged(stat.ReasonScale, "Ten times too large.")}},
	}
	if err := s.Save(t.Context(), r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAReportIsThereForAnotherProcess(t *testing.T) {
	path := scratch(t)
	want := save(t, open(t, path), "Perú'; DROP TABLE reports")
	got, err := open(t, path).Report(t.Context(), want.ID)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v %s", err, diff)
	}
}

func TestReportsArePrivateToTheirOwner(t *testing.T) {
	s := open(t, scratch(t))
	r := save(t, s, "draft")
	other := stat.WithCaller(t.Context(), stat.Caller{ID: "other"})
	_, readErr := s.Report(other, r.ID)
	_, updateErr := s.Update(other, r.ID, func(*stat.Report) error { return nil })
	for _, err := range []error{readErr, updateErr, s.Delete(other, r.ID)} {
		if !errors.Is(err, stat.ErrNotFound) {
			t.Errorf("got %v", err)
		}
	}
	if lines, err := s.History(other, "", 10); len(lines) != 0 || err != nil {
		t.Errorf("got %v, %v", lines, err)
	}
}

func TestHistoryPagesNewestFirstWithoutDeletedReports(t *testing.T) {
	s := open(t, scratch(t))
	oldest, deleted, newest := save(t, s, "# Title\nBody"), save(t, s, "gone"), save(t, s, strings.Repeat("é ", 99))
	if err := s.Delete(t.Context(), deleted.ID); err != nil {
		t.Fatal(err)
	}
	first, err := s.History(t.Context(), "", 1)
	if err != nil || len(first) != 1 || first[0].ID != newest.ID || !strings.HasSuffix(first[0].Title, "é…") {
		t.Fatalf("got %v, %v", first, err)
	}
	rest, err := s.History(t.Context(), newest.ID, 10)
	want := []stat.Summary{{ID: oldest.ID, Title: "Title", CheckedAt: oldest.CheckedAt, Tally: stat.Tally{Contradicted: 1}}}
	if diff := cmp.Diff(want, rest); err != nil || diff != "" {
		t.Errorf("%v %s", err, diff)
	}
}

func TestConcurrentUpdatesAreAllKept(t *testing.T) {
	s := open(t, scratch(t))
	r := save(t, s, "")
	var editors sync.WaitGroup
	for range 8 {
		editors.Go(func() {
			if _, err := s.Update(t.Context(), r.ID, func(r *stat.Report) error { r.Text += "x"; return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	editors.Wait()
	if got, err := s.Report(t.Context(), r.ID); got.Text != "xxxxxxxx" {
		t.Errorf("got %q, %v", got.Text, err)
	}
}

func TestADatasetReplacesItsEarlierVersion(t *testing.T) {
	s := open(t, scratch(t))
	old, other, replacement := Listing{NewID(), "a.csv"}, Listing{NewID(), "b.csv"}, Listing{NewID(), "a.csv"}
	if err := errors.Join(s.List(t.Context(), []Listing{old, other}), s.List(t.Context(), []Listing{replacement})); err != nil {
		t.Fatal(err)
	}
	got, err := s.Datasets(t.Context())
	if diff := cmp.Diff([]Listing{other, replacement}, got); err != nil || diff != "" {
		t.Errorf("%v %s", err, diff)
	}
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	path := scratch(t)
	if _, err := open(t, path).writer.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "newer rigor") {
		t.Errorf("got %v", err)
	}
}
