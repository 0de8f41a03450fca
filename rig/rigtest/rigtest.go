// Package rigtest sets up engines that need no network, for tests.
package rigtest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"rigor/datacommons/standin"
	"rigor/rig"
)

var cacheDir string

// Main runs a package's tests with one cache, so that the snapshot is unpacked and indexed once.
func Main(m *testing.M) {
	var err error
	if cacheDir, err = os.MkdirTemp("", "rigor-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cacheDir)
	m.Run()
}

// Offline returns settings with a new data folder, and makes every download fail.
func Offline(t testing.TB) rig.Config {
	hub := httptest.NewServer(http.NotFoundHandler())
	hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	return rig.Config{DataDir: t.TempDir(), CacheDir: cacheDir}
}

// Sources points every part of a sync at a stand-in.
func Sources(s *standin.Server) rig.SyncSources {
	return rig.SyncSources{CatalogueURL: s.URL + standin.FilesPath, WorldBankURL: s.URL + standin.WorldBankPath, CensusURL: s.URL + standin.CensusPath}
}

// Open opens an engine that lasts as long as the test.
func Open(tb testing.TB, config rig.Config) *rig.Engine {
	tb.Helper()
	engine, err := rig.Open(tb.Context(), config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := engine.Close(); err != nil {
			tb.Error(err)
		}
	})
	return engine
}
