package ollama

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/klauspost/compress/zstd"

	"rigor/internal/hub"
)

const releaseURL = "https://github.com/ollama/ollama/releases/download/v" + version

func archiveName(goos, goarch string) string {
	switch goos {
	case "darwin":
		return "ollama-darwin.tgz"
	case "windows":
		return "ollama-windows-" + goarch + ".zip"
	}
	return "ollama-" + goos + "-" + goarch + ".tar.zst"
}

// installRelease unpacks one of a release's archives into dir.
func (b *Builtin) installRelease(ctx context.Context, release, name, dir string) error {
	file, err := describeArchive(ctx, release, name)
	if err != nil {
		return err
	}
	archive := filepath.Join(filepath.Dir(dir), version+"-"+name)
	if err := b.opts.Hub.Download(ctx, release+"/"+name, file, archive); err != nil {
		return err
	}
	defer os.Remove(archive)
	defer b.announce("Unpacking Ollama")()
	return unpack(ctx, archive, dir)
}

// describeArchive takes the checksum from the list that is published with the release.
func describeArchive(ctx context.Context, release, name string) (hub.File, error) {
	client := resty.New().SetBaseURL(release).SetTimeout(30 * time.Second).SetResponseBodyLimit(1 << 20)
	sums, err := client.R().SetContext(ctx).Get("sha256sum.txt")
	if err != nil {
		return hub.File{}, err
	}
	line := regexp.MustCompile(`(?m)^([0-9a-f]{64}) +(?:\./)?` + regexp.QuoteMeta(name) + `$`).FindSubmatch(sums.Body())
	if line == nil {
		return hub.File{}, fmt.Errorf("%s (%s) has no checksum for %s", sums.Request.URL, sums.Status(), name)
	}
	head, err := client.R().SetContext(ctx).Head(name)
	if err != nil {
		return hub.File{}, err
	}
	if !head.IsSuccess() || head.RawResponse.ContentLength <= 0 {
		return hub.File{}, fmt.Errorf("%s (%s) has no size", head.Request.URL, head.Status())
	}
	return hub.File{Name: name, SHA256: string(line[1]), Size: head.RawResponse.ContentLength}, nil
}

func unpack(ctx context.Context, archive, dir string) error {
	if strings.HasSuffix(archive, ".zip") {
		files, err := zip.OpenReader(archive)
		if err != nil {
			return err
		}
		defer files.Close()
		return os.CopyFS(dir, files)
	}
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	stream, err := decompress(file)
	if err != nil {
		return err
	}
	defer stream.Close()
	return untar(ctx, tar.NewReader(stream), dir)
}

func decompress(file *os.File) (io.ReadCloser, error) {
	if strings.HasSuffix(file.Name(), ".tgz") {
		return gzip.NewReader(file)
	}
	stream, err := zstd.NewReader(file)
	if err != nil {
		return nil, err
	}
	return stream.IOReadCloser(), nil
}

func untar(ctx context.Context, archive *tar.Reader, dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for ctx.Err() == nil {
		entry, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := extract(root, entry, archive); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// extract writes one entry. The root refuses a path that leads out of it.
func extract(root *os.Root, entry *tar.Header, content io.Reader) error {
	if err := root.MkdirAll(filepath.Dir(entry.Name), 0o700); err != nil {
		return err
	}
	switch entry.Typeflag {
	case tar.TypeSymlink:
		return root.Symlink(entry.Linkname, entry.Name)
	case tar.TypeLink:
		return root.Link(entry.Linkname, entry.Name)
	case tar.TypeReg:
		file, err := root.OpenFile(entry.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, entry.FileInfo().Mode().Perm())
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Close())
	}
	return nil
}
