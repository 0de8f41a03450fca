package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/dustin/go-humanize"
	"github.com/gin-gonic/gin"

	"rigor/internal/document"
	"rigor/rig"
	"rigor/stat"
	"rigor/web/view"
)

// statusClientGone is nginx's code for a request that its client gave up on. Only metrics see it.
const statusClientGone = 499

// problem returns RFC 9457 problem details, which are also an error.
func problem(status int, format string, args ...any) *huma.ErrorModel {
	return &huma.ErrorModel{Type: "about:blank", Status: status, Title: http.StatusText(status), Detail: fmt.Sprintf(format, args...)}
}

// problemOf is the one place where an error gets its HTTP status. An error of no class is logged,
// not shown, since its words were not written for a user.
func (s *server) problemOf(err error) *huma.ErrorModel {
	if known, ok := errors.AsType[*huma.ErrorModel](err); ok {
		return known
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge()
	}
	switch {
	case errors.Is(err, context.Canceled):
		return problem(statusClientGone, "The request was cancelled.")
	case errors.Is(err, stat.ErrInvalid):
		return problem(http.StatusBadRequest, "%v", err)
	case errors.Is(err, stat.ErrNotFound):
		return problem(http.StatusNotFound, "%v", err)
	case errors.Is(err, stat.ErrTooLarge):
		return problem(http.StatusRequestEntityTooLarge, "%v", err)
	case errors.Is(err, stat.ErrUnavailable):
		return problem(http.StatusServiceUnavailable, "%v", err)
	case errors.Is(err, context.DeadlineExceeded):
		return problem(http.StatusGatewayTimeout, "The work took too long and was stopped.")
	}
	s.options.Logger.Error("request failed", "error", err)
	return problem(http.StatusInternalServerError, "Something went wrong inside rigor. The server's log has the cause.")
}

func tooLarge() *huma.ErrorModel {
	return problem(http.StatusRequestEntityTooLarge,
		"The request is too large: the limit is %s bytes for a question, %s for a text, %s for a document and %s for a file of data.",
		humanize.Comma(rig.MaxQuestionBytes), humanize.IBytes(rig.MaxTextBytes), humanize.IBytes(document.MaxBytes), humanize.IBytes(maxUploadBytes))
}

// fail answers with a page where a browser is navigating, and with problem details otherwise.
func (s *server) fail(c *gin.Context, err error) {
	p := s.problemOf(err)
	c.Abort()
	if c.Writer.Written() {
		return
	}
	wantsPage := strings.Contains(c.GetHeader("Accept"), "text/html") && !strings.HasPrefix(c.Request.URL.Path, "/api/")
	if wantsPage && s.render(c, p.Status, view.Problem{Status: p.Status, Title: p.Title, Detail: sentence(p.Detail)}) == nil {
		return
	}
	c.Header("Content-Type", "application/problem+json")
	c.JSON(p.Status, p)
}

// sentence turns an error's words into something that can stand alone on a page.
func sentence(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	if !strings.HasPrefix(words, "rigor") {
		words = string(unicode.ToUpper(first)) + words[size:]
	}
	return strings.TrimSuffix(words, ".") + "."
}

func (s *server) recovered(c *gin.Context, cause any) {
	s.fail(c, fmt.Errorf("panic in %s: %v\n%s", c.FullPath(), cause, debug.Stack()))
}

func (s *server) noRoute(c *gin.Context) {
	s.fail(c, problem(http.StatusNotFound, "There is nothing at this address."))
}

func (s *server) noMethod(c *gin.Context) {
	s.fail(c, problem(http.StatusMethodNotAllowed, "This address takes %s, not %s.", c.Writer.Header().Get("Allow"), c.Request.Method))
}

// explainRefusal rewords huma's own refusals, so that the detail names the cause and a user's text is not sent back.
func explainRefusal(_ huma.Context, _ string, body any) (any, error) {
	p, ok := body.(*huma.ErrorModel)
	switch {
	case !ok || p.Type != "":
		return body, nil
	case p.Status == http.StatusRequestEntityTooLarge:
		return tooLarge(), nil
	case len(p.Errors) == 0:
		return problem(p.Status, "%s", p.Detail), nil
	}
	causes := make([]string, len(p.Errors))
	for i, cause := range p.Errors {
		causes[i] = cause.Location + ": " + cause.Message
	}
	if p.Status == http.StatusBadRequest {
		return problem(p.Status, "the body is not valid JSON: %s", p.Errors[0].Message), nil
	}
	return problem(p.Status, "%s", strings.Join(causes, "; ")), nil
}
