// Package hub downloads pinned files, those of Hugging Face models above all, into rigor's cache folder.
package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-resty/resty/v2"

	"rigor/stat"
)

// A File is pinned by its size in bytes and its SHA-256 in lower-case hexadecimal.
type File struct {
	Name, SHA256 string
	Size         int64
}

// Verify reads the file at path, and returns stat.ErrInvalid unless it is the pinned one.
func (f File) Verify(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return err
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != f.SHA256 {
		return stat.Errorf(stat.ErrInvalid, "%s has the SHA-256 %s instead of %s", f.Name, got, f.SHA256)
	}
	return nil
}

// isAt trusts the size, because a file is verified before it is given its name.
func (f File) isAt(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == f.Size
}

// A Model is some files on the main branch of a Hugging Face repository, named "owner/model".
type Model struct {
	Name  string
	Files []File
}

// IsIn reports whether dir holds the model's files, judging by their sizes.
func (m Model) IsIn(dir string) bool {
	return !slices.ContainsFunc(m.Files, func(f File) bool { return !f.isAt(filepath.Join(dir, f.Name)) })
}

// Verify reads the model's files in dir, and returns an error unless they are the pinned ones.
func (m Model) Verify(dir string) error {
	for _, f := range m.Files {
		if err := f.Verify(filepath.Join(dir, f.Name)); err != nil {
			return err
		}
	}
	return nil
}

// A Hub is safe for concurrent use, and processes may share its folder.
type Hub struct {
	cacheDir string
	endpoint string
	progress stat.ProgressFunc
	client   *resty.Client
	// patience is how long a server may stay silent.
	patience time.Duration
}

// New does no I/O. Models come from HF_ENDPOINT where that is set. progress may be nil.
func New(cacheDir string, progress stat.ProgressFunc) *Hub {
	return &Hub{
		cacheDir: cacheDir,
		endpoint: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		progress: progress,
		client:   resty.New().SetHeader("User-Agent", "rigor").SetHeader("Accept-Encoding", "identity"),
		patience: 15 * time.Second,
	}
}

// Fetch returns the folder that holds the model's files, downloading only those that are missing.
// A server that is out of reach, stalls or sends other bytes gives stat.ErrUnavailable.
func (h *Hub) Fetch(ctx context.Context, m Model) (dir string, err error) {
	dir = h.dir(m)
	var missing []transfer
	for _, f := range m.Files {
		if path := filepath.Join(dir, f.Name); !f.isAt(path) {
			missing = append(missing, transfer{f, h.endpoint + "/" + m.Name + "/resolve/main/" + f.Name, path})
		}
	}
	if err := h.downloadAll(ctx, m.Name, missing); err != nil {
		return "", err
	}
	return dir, nil
}

// FetchVerified is Fetch, but it also reads the files that are already there and replaces any that
// has been damaged. It suits a caller that is about to derive something lasting from them.
func (h *Hub) FetchVerified(ctx context.Context, m Model) (dir string, err error) {
	for _, f := range m.Files {
		if path := filepath.Join(h.dir(m), f.Name); errors.Is(f.Verify(path), stat.ErrInvalid) {
			if err := os.RemoveAll(path); err != nil {
				return "", err
			}
		}
	}
	return h.Fetch(ctx, m)
}

// Has reports whether Fetch would need no network.
func (h *Hub) Has(m Model) bool { return m.IsIn(h.dir(m)) }

// Download puts the file served at url at path, with the guarantees of Fetch. A file of the right
// size at path is taken to be the right one, so a path should name the version that it holds.
func (h *Hub) Download(ctx context.Context, url string, f File, path string) error {
	if f.isAt(path) {
		return nil
	}
	return h.downloadAll(ctx, f.Name, []transfer{{f, url, path}})
}

// dir depends on the pins, so that another revision's files are never taken for these.
func (h *Hub) dir(m Model) string {
	pins := sha256.New()
	for _, f := range m.Files {
		pins.Write([]byte(f.SHA256))
	}
	return filepath.Join(h.cacheDir, "hub", fmt.Sprintf("%s-%.4x", strings.ReplaceAll(m.Name, "/", "--"), pins.Sum(nil)))
}
