package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"rigor/internal/dataset"
	"rigor/internal/ingest"
	"rigor/rig"
	"rigor/stat"
)

const maxNameBytes = 200

type uploadArgs struct {
	// Folder holds the file and nothing else.
	Folder string `json:"folder"`
	Name   string `json:"name"`
}

func (uploadArgs) Kind() string { return "import" }

func (q *Queue) uploadsDir() string { return q.dbPath + "-uploads" }

// Import keeps a file and queues its import, which replaces an earlier upload of the same name.
func (q *Queue) Import(ctx context.Context, name string, content io.Reader) (job Job, err error) {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	if !filepath.IsLocal(name) || name == "." || len(name) > maxNameBytes || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return job, stat.Errorf(stat.ErrInvalid, "the file needs an ordinary name of up to %d bytes, such as sales.csv", maxNameBytes)
	}
	if err := os.MkdirAll(q.uploadsDir(), 0o700); err != nil {
		return job, err
	}
	dir, err := os.MkdirTemp(q.uploadsDir(), "")
	if err != nil {
		return job, err
	}
	if err = keep(filepath.Join(dir, name), content); err == nil {
		job, err = q.add(ctx, "Import of "+name, uploadArgs{filepath.Base(dir), name})
	}
	if err != nil {
		_ = os.RemoveAll(dir) // Else it is swept.
	}
	return job, err
}

func keep(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, content); errors.Is(err, io.ErrUnexpectedEOF) {
		err = stat.Errorf(stat.ErrInvalid, "the upload broke off; send the file again")
	}
	// After a power cut, the job must not find a shorter file and import that.
	return errors.Join(err, file.Sync(), file.Close())
}

func (q *Queue) importUpload(ctx context.Context, job *river.Job[uploadArgs]) error {
	if earlier, err := metadataOf(job.JobRow); err != nil || len(earlier.Outcomes) > 0 {
		return err
	}
	name, dir := job.Args.Name, filepath.Join(q.uploadsDir(), job.Args.Folder)
	added, err := q.engine.Import(ctx, rig.Import{Source: "upload:" + name, Name: name, Fill: func(w *dataset.Writer, known *dataset.Set) error {
		return ingest.Read(ctx, filepath.Join(dir, name), w, ingest.Options{Known: known, Progress: q.engine.Announce})
	}})
	if err == nil {
		err = q.record(ctx, job.ID, []rig.Outcome{{Name: name, Dataset: &added[0]}})
	}
	if err == nil || !stopping(ctx) {
		q.discardUpload(job.JobRow)
	}
	if err != nil {
		// A refusal names the file as its owner knows it.
		return errors.New(strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), ""))
	}
	return nil
}

// uploadFolder is empty for a job of another kind.
func uploadFolder(row *rivertype.JobRow) string {
	var args uploadArgs
	if row.Kind != args.Kind() || json.Unmarshal(row.EncodedArgs, &args) != nil {
		return ""
	}
	return args.Folder
}

func (q *Queue) discardUpload(row *rivertype.JobRow) {
	if folder := uploadFolder(row); folder != "" {
		_ = os.RemoveAll(filepath.Join(q.uploadsDir(), folder)) // Else it is swept.
	}
}

// sweepUploads deletes the files that no job waits for, but for those that may still be arriving.
func (q *Queue) sweepUploads(ctx context.Context) error {
	const mostListed, longestUpload = 10_000, time.Hour
	waiting, err := q.client.JobList(ctx, river.NewJobListParams().States(unfinishedStates...).First(mostListed))
	if err != nil {
		return err
	}
	wanted := map[string]bool{}
	for _, row := range waiting.Jobs {
		wanted[uploadFolder(row)] = true
	}
	entries, _ := os.ReadDir(q.uploadsDir())
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !wanted[entry.Name()] && time.Since(info.ModTime()) > longestUpload {
			_ = os.RemoveAll(filepath.Join(q.uploadsDir(), entry.Name()))
		}
	}
	return nil
}
