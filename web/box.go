package web

import (
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/gin-gonic/gin/binding"

	"rigor/internal/document"
	"rigor/rig"
	"rigor/stat"
	"rigor/web/view"
)

// A box is the home page's form.
type box struct {
	Text    string `form:"text"`
	AsOf    string `form:"as_of"`
	Finder  string `form:"finder"`
	Mode    string `form:"mode"`
	Discard bool   `form:"discard"`
	// file is nil unless a document was chosen.
	file *multipart.FileHeader
}

// A boxAction is one of the box's two buttons.
type boxAction func(context.Context, box, func(rig.Event)) (stat.Report, error)

func readBox(c *gin.Context) (box, error) {
	var form box
	// All of an upload stays in memory, so that a draft that is not kept never reaches the disk.
	err := errors.Join(c.Request.ParseForm(), c.Request.ParseMultipartForm(documentBody))
	if err == nil || (errors.Is(err, http.ErrNotMultipart) && len(c.Request.PostForm) > 0) {
		err = binding.MapFormWithTag(&form, c.Request.PostForm, "form")
	}
	if err != nil {
		return form, stat.Errorf(stat.ErrInvalid, "the form cannot be read: %w", err)
	}
	// Browsers send each line break as two characters.
	form.Text = strings.ReplaceAll(form.Text, "\r\n", "\n")
	form.file, _ = c.FormFile("file")
	return form, nil
}

func (s *server) checkBox(ctx context.Context, form box, _ func(rig.Event)) (stat.Report, error) {
	if form.file != nil {
		if strings.TrimSpace(form.Text) != "" {
			return stat.Report{}, stat.Errorf(stat.ErrInvalid, "there is both a text and a document: clear one of them")
		}
		var err error
		if form.Text, err = documentText(ctx, form.file); err != nil {
			return stat.Report{}, err
		}
	}
	return s.engine.Check(ctx, rig.CheckRequest{Text: form.Text, AsOf: form.AsOf, Finder: form.Finder, Discard: form.Discard})
}

func documentText(ctx context.Context, upload *multipart.FileHeader) (string, error) {
	file, err := upload.Open()
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return "", err
	}
	return document.Text(ctx, upload.Filename, data)
}

func (s *server) askBox(ctx context.Context, form box, emit func(rig.Event)) (stat.Report, error) {
	if form.file != nil {
		return stat.Report{}, stat.Errorf(stat.ErrInvalid, "a document can be checked, not asked: press Check")
	}
	return s.engine.Ask(ctx, rig.AskRequest{Question: form.Text, Mode: form.Mode, Discard: form.Discard}, emit)
}

func (s *server) checkForm(c *gin.Context) error { return s.submit(c, s.checkBox) }
func (s *server) askForm(c *gin.Context) error   { return s.submit(c, s.askBox) }

// submit answers the page's script with events, and a plain form with a page.
func (s *server) submit(c *gin.Context, action boxAction) error {
	form, err := readBox(c)
	if err != nil {
		return err
	}
	ctx := c.Request.Context()
	if c.GetHeader("Accept") == eventStream {
		s.stream(c, func(emit func(rig.Event)) (any, error) {
			report, err := action(ctx, form, emit)
			if err != nil {
				return nil, err
			}
			return s.outcomeOf(report)
		})
		return nil
	}
	switch report, err := action(ctx, form, nil); {
	case err != nil:
		p := s.problemOf(err)
		return s.render(c, p.Status, view.Home{Text: form.Text, AsOf: form.AsOf, Discard: form.Discard, Problem: sentence(p.Detail)})
	case report.ID == "":
		return s.render(c, http.StatusOK, view.NewReport(report, view.Focus{}))
	default:
		return seeOther(c, view.ReportURL(report.ID))
	}
}

// An outcome tells the page's script where a kept report is, or holds one that was not kept.
type outcome struct {
	Location string `json:"location,omitempty"`
	HTML     string `json:"html,omitempty"`
}

func (s *server) outcomeOf(report stat.Report) (outcome, error) {
	if report.ID != "" {
		return outcome{Location: view.ReportURL(report.ID)}, nil
	}
	var html strings.Builder
	err := s.views.Content(&html, view.NewReport(report, view.Focus{}))
	return outcome{HTML: html.String()}, err
}
