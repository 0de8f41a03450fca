package ollama

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/ollama/ollama/api"

	"rigor/stat"
)

const (
	startTimeout = time.Minute
	pollInterval = 10 * time.Millisecond
)

// A server is an Ollama process on a loopback port.
type server struct {
	*process
	api  *api.Client
	home string
}

// startServer returns once Ollama answers. Servers of several rigor processes may share a home.
func startServer(ctx context.Context, program, home string) (*server, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(program, "serve")
	cmd.Env = serverEnvironment(address, home)
	p, err := startProcess(cmd)
	if err != nil {
		return nil, stat.Errorf(stat.ErrUnavailable, "could not start %s: %w", program, err)
	}
	s := &server{p, api.NewClient(&url.URL{Scheme: "http", Host: address}, http.DefaultClient), home}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for s.api.Heartbeat(ctx) != nil {
		select {
		case <-time.After(pollInterval):
		case <-p.exited:
			return nil, stat.Errorf(stat.ErrUnavailable, "%s stopped as it started: %s", program, p.lastWords())
		case <-ctx.Done():
			p.stop()
			return nil, stat.Errorf(stat.ErrUnavailable, "%s did not start within %s: %s", program, startTimeout, p.lastWords())
		}
	}
	return s, nil
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// serverEnvironment keeps the server apart from any Ollama of the user's, and from rigor's keys.
func serverEnvironment(address, home string) []string {
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return strings.HasPrefix(name, "OLLAMA_") || strings.HasPrefix(name, "RIGOR_") || strings.HasSuffix(name, "_KEY")
	})
	home, _ = filepath.Abs(home)
	return append(inherited,
		"OLLAMA_HOST="+address,
		"OLLAMA_MODELS="+filepath.Join(home, "models"),
		"OLLAMA_NO_CLOUD=1",
		"OLLAMA_NOPRUNE=1",                // Pruning would delete what another server is adding.
		"HOME="+home, "USERPROFILE="+home, // Ollama writes a key pair there.
	)
}

// load brings a GGUF file into memory under a name.
func (s *server) load(ctx context.Context, name, path string) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err := s.register(ctx, name, path); err != nil {
		return err
	}
	return rawModel{s.api, name}.load(ctx)
}

// register copies the file into Ollama's models folder, unless it is there.
func (s *server) register(ctx context.Context, name, path string) error {
	lock := flock.New(filepath.Join(s.home, "models.lock"))
	if _, err := lock.TryLockContext(ctx, pollInterval); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := s.api.Show(ctx, &api.ShowRequest{Model: name}); err == nil {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	if err != nil {
		return err
	}
	digest := fmt.Sprintf("sha256:%x", hash.Sum(nil))
	// Ollama cuts off the upload of a blob that it has, so only Create can tell whether this failed.
	uploadErr := s.api.CreateBlob(ctx, digest, io.NewSectionReader(file, 0, size))
	create := &api.CreateRequest{Model: name, Files: map[string]string{filepath.Base(path): digest}}
	if err := s.api.Create(ctx, create, func(api.ProgressResponse) error { return nil }); err != nil {
		return errors.Join(uploadErr, err)
	}
	return nil
}
