package rig_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"rigor/datacommons/standin"
	"rigor/rig"
	"rigor/rig/rigtest"
	"rigor/stat"
)

func TestASavedKeyLastsAndGivesWayToTheEnvironment(t *testing.T) {
	config := rigtest.Offline(t)
	config.Service.URL = standin.Start(t, standin.Options{Key: "right"}).URL
	engine := rigtest.Open(t, config)
	for _, key := range []string{"", "wrong", "two words"} {
		if err := engine.SaveKey(t.Context(), key); !errors.Is(err, stat.ErrInvalid) || engine.Service().Key != "" {
			t.Errorf("%q: got %v", key, err)
		}
	}
	if err := engine.SaveKey(t.Context(), " right\n"); err != nil {
		t.Fatal(err)
	}
	file, err := os.Stat(filepath.Join(config.DataDir, "datacommons.key"))
	if err != nil || runtime.GOOS != "windows" && file.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", file, err)
	}
	expect := func(config rig.Config, want rig.KeySource) {
		t.Helper()
		if got := rigtest.Open(t, config).Service(); got.Key != want {
			t.Errorf("want the key %q, got %+v", want, got)
		}
	}
	expect(config, rig.KeySaved)

	withKey := config
	withKey.Service.Key = "other"
	expect(withKey, rig.KeyFromEnvironment)
	selfHosted := config
	selfHosted.Service.URL += "/core/api"
	for _, config := range []rig.Config{withKey, selfHosted} {
		if err := rigtest.Open(t, config).SaveKey(t.Context(), "right"); !errors.Is(err, stat.ErrInvalid) {
			t.Errorf("a key that would not be used: got %v", err)
		}
	}

	if err := engine.RemoveKey(); err != nil || engine.Service().SendsKey {
		t.Errorf("got %+v, %v", engine.Service(), err)
	}
	expect(config, "")
}
