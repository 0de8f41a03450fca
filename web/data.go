package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gin-gonic/gin"

	"rigor/internal/dataset"
	"rigor/internal/eval/answers"
	"rigor/internal/jobs"
	"rigor/rig"
	"rigor/stat"
	"rigor/web/view"
)

const (
	// maxUploadBytes bounds a file of data. A larger one is for `rigor import`.
	maxUploadBytes = 256 << 20
	uploadBody     = maxUploadBytes + smallBody

	jobsShown, variablesShown = 4, 25
)

// A DataEngine is the part of the core that describes and changes the data.
type DataEngine interface {
	Inventory(ctx context.Context) (rig.Inventory, error)
	Variables(ctx context.Context, search string, offset, limit int) (rig.VariableList, error)
	RemoveDataset(ctx context.Context, id string) error

	Service() rig.ServiceStatus
	SaveKey(ctx context.Context, key string) error
	RemoveKey() error
}

// A Queue takes the work that outlasts a request. *jobs.Queue is one.
type Queue interface {
	Sync(ctx context.Context, request rig.SyncRequest) (jobs.Job, error)
	Import(ctx context.Context, name string, content io.Reader) (jobs.Job, error)
	Job(ctx context.Context, id int64) (jobs.Job, error)
	Recent(ctx context.Context, limit int) ([]jobs.Job, error)
	Cancel(ctx context.Context, id int64) (jobs.Job, error)
	EvalAnswers(ctx context.Context, request answers.Request) (jobs.Job, error)
	AnswersRun(ctx context.Context, id int64) (answers.Run, error)
}

// setup tells every page which ways to more data are still open.
func (s *server) setup() view.Setup {
	datasets := s.engine.Datasets()
	return view.Setup{
		OnlyBuiltIn: len(datasets) <= 1, Live: s.engine.Service().Live,
		Synced: slices.ContainsFunc(datasets, func(d dataset.Info) bool { return d.Origin == stat.OriginSync }),
	}
}

func (s *server) dataPage(c *gin.Context) error { return s.renderData(c, http.StatusOK, nil) }

func (s *server) renderData(c *gin.Context, status int, refusals map[string]string) (err error) {
	ctx := c.Request.Context()
	offset, _ := strconv.Atoi(c.Query("offset"))
	page := view.Data{
		Search: strings.TrimSpace(c.Query("q")), Offset: max(offset, 0), PageSize: variablesShown,
		MaxUploadBytes: maxUploadBytes, Refusals: refusals,
	}
	// The jobs come first, so that one shown as done has its dataset listed.
	if page.Jobs, err = s.jobsToShow(ctx); err != nil {
		return err
	}
	if page.Inventory, err = s.engine.Inventory(ctx); err != nil {
		return err
	}
	if page.Found, err = s.engine.Variables(ctx, page.Search, page.Offset, page.PageSize); err != nil {
		return err
	}
	return s.render(c, status, page)
}

// jobsToShow are the last few, and any before them that are still to be finished.
func (s *server) jobsToShow(ctx context.Context) ([]jobs.Job, error) {
	const searched = 100
	recent, err := s.options.Jobs.Recent(ctx, searched)
	if len(recent) > jobsShown {
		recent = append(recent[:jobsShown], slices.DeleteFunc(recent[jobsShown:], jobs.Job.Finished)...)
	}
	return recent, err
}

// dataForm mounts a form of the Data page. A refusal is shown in the named part of the page.
func (s *server) dataForm(part string, act func(*gin.Context) error) func(route) {
	return s.handler(func(c *gin.Context) error {
		err := act(c)
		if err == nil {
			return seeOther(c, "/data")
		}
		p := s.problemOf(err)
		return s.renderData(c, p.Status, map[string]string{part: sentence(p.Detail)})
	})
}

func (s *server) syncForm(c *gin.Context) error {
	list := func(field string) []string {
		return strings.FieldsFunc(c.PostForm(field), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	}
	request := rig.SyncRequest{Variables: list("variables"), Within: strings.TrimSpace(c.PostForm("within")), PlaceTypes: list("place_types")}
	_, err := s.options.Jobs.Sync(c.Request.Context(), request)
	return err
}

func (s *server) uploadForm(c *gin.Context) error {
	_, err := s.queueUpload(c.Request)
	return err
}

// queueUpload streams the form's file to the queue, so that it is never held in memory.
func (s *server) queueUpload(r *http.Request) (jobs.Job, error) {
	noFile := stat.Errorf(stat.ErrInvalid, "choose a file, and send it as the field “file” of a multipart form")
	form, err := r.MultipartReader()
	if err != nil {
		return jobs.Job{}, noFile
	}
	for {
		switch part, err := form.NextPart(); {
		case errors.Is(err, io.EOF):
			return jobs.Job{}, noFile
		case err != nil:
			return jobs.Job{}, stat.Errorf(stat.ErrInvalid, "the form cannot be read: %w", err)
		case part.FormName() == "file" && part.FileName() != "":
			return s.options.Jobs.Import(r.Context(), part.FileName(), part)
		}
	}
}

func (s *server) removeDatasetForm(c *gin.Context) error {
	return s.engine.RemoveDataset(c.Request.Context(), c.Param("id"))
}

func (s *server) saveKeyForm(c *gin.Context) error {
	return s.engine.SaveKey(c.Request.Context(), c.PostForm("key"))
}

func (s *server) removeKeyForm(*gin.Context) error { return s.engine.RemoveKey() }

func (s *server) cancelJobForm(c *gin.Context) error {
	id, _ := strconv.ParseInt(c.Param("id"), 10, 64) // No job has the ID 0.
	_, err := s.options.Jobs.Cancel(c.Request.Context(), id)
	return err
}
