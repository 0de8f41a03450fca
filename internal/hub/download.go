package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"time"

	"rigor/internal/publish"
	"rigor/stat"
)

const (
	// maxAttempts bounds how often a download that is cut is picked up again in one call.
	maxAttempts    = 8
	reportInterval = 100 * time.Millisecond
)

type transfer struct {
	File
	url, path string
}

// downloadAll reports the transfers as one task.
func (h *Hub) downloadAll(ctx context.Context, name string, transfers []transfer) error {
	if len(transfers) == 0 {
		return nil
	}
	progress := stat.Progress{Task: "Downloading " + name, Bytes: true}
	for _, t := range transfers {
		progress.Total += t.Size
	}
	h.progress.Report(progress)
	defer func() {
		progress.Finished = true
		h.progress.Report(progress)
	}()
	for _, t := range transfers {
		before, reported := progress.Done, time.Now()
		err := h.downloadOnce(ctx, t, func(held int64) {
			progress.Done = before + held
			if time.Since(reported) >= reportInterval {
				reported = time.Now()
				h.progress.Report(progress)
			}
		})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return stat.Errorf(stat.ErrUnavailable, "could not download %s: %v", name, err)
		}
		progress.Done = before + t.Size
	}
	return nil
}

// downloadOnce gathers the bytes in a part file, which outlives a failure or a kill.
func (h *Hub) downloadOnce(ctx context.Context, t transfer, report func(held int64)) error {
	open := func(path string) (string, error) {
		if !t.isAt(path) {
			return "", fs.ErrNotExist
		}
		return path, nil
	}
	_, err := publish.Once(ctx, t.path, open, func(draft string) error {
		part := t.path + ".part"
		_, absent := os.Stat(part)
		err := h.complete(ctx, t, part, report)
		if errors.Is(err, stat.ErrInvalid) && absent == nil {
			err = h.complete(ctx, t, part, report) // The fault may have been in the bytes kept from before.
		}
		if err != nil {
			return err
		}
		return os.Rename(part, draft)
	})
	return err
}

// complete fills the part file, and removes it if it then proves not to be the pinned file.
func (h *Hub) complete(ctx context.Context, t transfer, path string, report func(held int64)) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	err = h.fill(ctx, t, &partFile{file: file, report: report})
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := t.Verify(path); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// fill tries again only after an attempt that got further, so being offline is reported at once.
func (h *Hub) fill(ctx context.Context, t transfer, part *partFile) (err error) {
	if part.held, err = part.file.Seek(0, io.SeekEnd); err != nil || part.held >= t.Size {
		return err
	}
	for range maxAttempts {
		before := part.held
		if err = h.request(ctx, t, part); err == nil || part.held <= before {
			break
		}
	}
	return err
}

func (h *Hub) request(ctx context.Context, t transfer, part *partFile) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(h.patience, func() { cancel(fmt.Errorf("the server sent nothing for %s", h.patience)) })
	defer watchdog.Stop()
	part.alive = func() { watchdog.Reset(h.patience) }

	request := h.client.R().SetContext(ctx).SetDoNotParseResponse(true)
	if part.held > 0 {
		request.SetHeader("Range", fmt.Sprintf("bytes=%d-", part.held))
	}
	response, err := request.Get(t.url)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	defer response.RawBody().Close()
	switch response.StatusCode() {
	case http.StatusPartialContent:
	case http.StatusOK: // The whole file, whatever was asked for.
		part.held = 0
	default:
		return fmt.Errorf("the server answered %s for %s", response.Status(), t.Name)
	}
	if _, err = io.CopyN(part, response.RawBody(), t.Size-part.held); err == nil {
		return nil
	}
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("%s ended after %d of %d bytes", t.Name, part.held, t.Size)
	}
	return cmp.Or(context.Cause(ctx), err)
}

// A partFile is written at held, the count of its bytes that have arrived.
type partFile struct {
	file   *os.File
	held   int64
	report func(held int64)
	alive  func()
}

func (p *partFile) Write(b []byte) (int, error) {
	n, err := p.file.WriteAt(b, p.held)
	p.held += int64(n)
	p.report(p.held)
	p.alive()
	return n, err
}
