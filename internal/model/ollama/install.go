package ollama

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"rigor/internal/publish"
	"rigor/stat"
)

// version is the Ollama that rigor installs and is tested against.
const version = "0.24.0"

// program returns the path of Ollama: the user's, or else one installed in the cache folder.
func (b *Builtin) program(ctx context.Context) (string, error) {
	if path, err := exec.LookPath("ollama"); err == nil {
		return path, nil
	}
	dir, err := filepath.Abs(filepath.Join(b.opts.CacheDir, "ollama-"+version))
	if err != nil {
		return "", err
	}
	path, err := publish.Once(ctx, dir, programIn, func(draft string) error {
		for _, name := range []string{"micromamba", "mamba", "conda"} {
			if conda, err := exec.LookPath(name); err == nil {
				return b.installFromCondaForge(ctx, conda, draft)
			}
		}
		return b.installRelease(ctx, releaseURL, archiveName(runtime.GOOS, runtime.GOARCH), draft)
	})
	if err != nil {
		return "", stat.Errorf(stat.ErrUnavailable,
			"could not install Ollama, which runs the built-in model; put ollama on PATH or give --model-url: %w", err)
	}
	return path, nil
}

// programIn knows the layouts of conda's environments and of the release archives.
func programIn(dir string) (string, error) {
	for _, sub := range []string{"bin", ".", "Library/bin"} {
		if path, err := exec.LookPath(filepath.Join(dir, sub, "ollama")); err == nil {
			return path, nil
		}
	}
	return "", &fs.PathError{Op: "find ollama in", Path: dir, Err: fs.ErrNotExist}
}

func (b *Builtin) installFromCondaForge(ctx context.Context, conda, dir string) error {
	defer b.announce("Installing Ollama from conda-forge")()
	cmd := exec.Command(conda, "create", "--yes", "--quiet", "--prefix", dir,
		"--override-channels", "--channel", "conda-forge", "ollama="+version+"=cpu*")
	cmd.Env = append(os.Environ(), "CONDA_REGISTER_ENVS=false") // The folder is about to be renamed.
	p, err := startProcess(cmd)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, p.stop)()
	if <-p.exited; p.err != nil {
		return stat.Errorf(stat.ErrUnavailable, "%s failed: %s", conda, p.lastWords())
	}
	return nil
}
