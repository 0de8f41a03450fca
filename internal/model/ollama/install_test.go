//go:build unix

package ollama

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"

	"rigor/internal/hub"
	"rigor/stat"
)

func script(t *testing.T, dir, name, body string) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func newBuiltin(t *testing.T, opts Options) *Builtin {
	if opts.CacheDir == "" {
		opts.CacheDir = t.TempDir()
	}
	opts.Hub = hub.New(opts.CacheDir, opts.Progress)
	b := NewBuiltin(opts)
	t.Cleanup(func() { b.Close() })
	return b
}

func TestOllamaComesFromPathAndElseFromCondaForgeOnce(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	b := newBuiltin(t, Options{})

	script(t, bin, "conda", "echo no network; exit 1")
	if _, err := b.program(t.Context()); !errors.Is(err, stat.ErrUnavailable) || !strings.Contains(err.Error(), "no network") {
		t.Errorf("got %v", err)
	}

	calls := filepath.Join(bin, "calls")
	script(t, bin, "micromamba", `echo "$@" >> `+calls+`; /bin/mkdir -p "$5/bin"; /bin/cp "$0" "$5/bin/ollama"`)
	for range 2 {
		if path, err := b.program(t.Context()); !strings.HasPrefix(path, b.opts.CacheDir) || err != nil {
			t.Errorf("got %q, %v", path, err)
		}
	}
	if got, _ := os.ReadFile(calls); bytes.Count(got, []byte("--override-channels --channel conda-forge ")) != 1 {
		t.Errorf("micromamba was called with %s", got)
	}

	own := script(t, bin, "ollama", "")
	if path, err := b.program(t.Context()); path != own || err != nil {
		t.Errorf("got %q, %v", path, err)
	}
}

// pack writes the files in the format that the name asks for.
func pack(t *testing.T, name string, files fstest.MapFS) []byte {
	var out bytes.Buffer
	var err error
	if strings.HasSuffix(name, ".zip") {
		archive := zip.NewWriter(&out)
		err = errors.Join(archive.AddFS(files), archive.Close())
	} else {
		var stream io.WriteCloser = gzip.NewWriter(&out)
		if strings.HasSuffix(name, ".zst") {
			stream, _ = zstd.NewWriter(&out)
		}
		archive := tar.NewWriter(stream)
		err = errors.Join(archive.AddFS(files), archive.Close(), stream.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// installFrom installs from a release on loopback whose list has the checksum of listed.
func installFrom(t *testing.T, name string, served, listed []byte) (dir string, err error) {
	release := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		name:            {Data: served},
		"sha256sum.txt": {Data: fmt.Appendf(nil, "%064d  ./%s.sig\n%x  ./%[2]s\n", 0, name, sha256.Sum256(listed))},
	}))
	defer release.Close()
	b := newBuiltin(t, Options{})
	dir = filepath.Join(b.opts.CacheDir, "ollama")
	return dir, b.installRelease(t.Context(), release.URL, name, dir)
}

func TestEachPlatformsReleaseIsUnpacked(t *testing.T) {
	program := &fstest.MapFile{Data: []byte("program"), Mode: 0o755}
	link := &fstest.MapFile{Data: []byte("lib.so.0"), Mode: os.ModeSymlink}
	for goos, files := range map[string]fstest.MapFS{
		"linux":   {"bin/ollama": program, "lib/ollama/lib.so.0": program, "lib/ollama/lib.so": link},
		"darwin":  {"ollama": program},
		"windows": {"ollama": program, "lib/ollama/lib.dll": program},
	} {
		name := archiveName(goos, "amd64")
		archive := pack(t, name, files)
		dir, err := installFrom(t, name, archive, archive)
		if _, lacking := programIn(dir); err != nil || lacking != nil {
			t.Errorf("%s: got %v, %v", name, err, lacking)
		}
		for path := range files {
			if got, err := os.ReadFile(filepath.Join(dir, path)); string(got) != "program" {
				t.Errorf("%s: %s holds %q, %v", name, path, got, err)
			}
		}
	}
}

func TestAnArchiveWithAnotherChecksumIsNotUnpacked(t *testing.T) {
	name := archiveName("linux", "amd64")
	dir, err := installFrom(t, name, pack(t, name, fstest.MapFS{"bin/ollama": {Mode: 0o755}}), []byte("other"))
	if _, lacking := programIn(dir); err == nil || !strings.Contains(err.Error(), "SHA-256") || lacking == nil {
		t.Errorf("got %v, %v", err, lacking)
	}
}
