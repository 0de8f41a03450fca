package web

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"rigor/internal/export"
	"rigor/rig"
	"rigor/stat"
	"rigor/web/assets"
	"rigor/web/view"
)

const historyPageSize = 25

// render sends a page only once all of it is written, so that a fault never leaves half of one.
func (s *server) render(c *gin.Context, status int, page view.Page) error {
	var html bytes.Buffer
	if err := s.views.Page(&html, page); err != nil {
		return err
	}
	c.Data(status, "text/html; charset=utf-8", html.Bytes())
	return nil
}

func seeOther(c *gin.Context, address string) error {
	c.Redirect(http.StatusSeeOther, address)
	return nil
}

func (s *server) homePage(c *gin.Context) error {
	// A browser brings back what was typed, on Back, only for a page that it may store.
	c.Header("Cache-Control", "no-cache")
	return s.render(c, http.StatusOK, view.Home{})
}

func (s *server) reportPage(c *gin.Context) error {
	number, _ := strconv.Atoi(c.Query("figure"))
	return s.renderReport(c, http.StatusOK, view.Focus{Number: number})
}

func (s *server) renderReport(c *gin.Context, status int, focus view.Focus) error {
	report, err := s.engine.Report(c.Request.Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return s.render(c, status, view.NewReport(report, focus))
}

func (s *server) correctForm(c *gin.Context) error {
	number, err := strconv.Atoi(c.Param("number"))
	if err != nil {
		return stat.Errorf(stat.ErrNotFound, "there is no such figure")
	}
	report, err := s.engine.Correct(c.Request.Context(), c.Param("id"), number-1, rig.Correction{
		Variable: c.PostForm("variable"),
		Place:    cmp.Or(strings.TrimSpace(c.PostForm("place_name")), c.PostForm("place")),
		Date:     strings.TrimSpace(c.PostForm("date")),
	})
	switch {
	case errors.Is(err, stat.ErrInvalid):
		return s.renderReport(c, http.StatusBadRequest, view.Focus{Number: number, Refusal: sentence(err.Error())})
	case err != nil:
		return err
	}
	return seeOther(c, view.FigureURL(report.ID, number))
}

func (s *server) deleteForm(c *gin.Context) error {
	if err := s.engine.Delete(c.Request.Context(), c.Param("id")); err != nil {
		return err
	}
	return seeOther(c, "/history")
}

func (s *server) historyPage(c *gin.Context) error {
	before := c.Query("before")
	list, err := s.reportsBefore(c.Request.Context(), before, historyPageSize)
	if err != nil {
		return err
	}
	return s.render(c, http.StatusOK, view.History{Reports: list.Reports, Paged: before != "", Older: list.Next})
}

func (s *server) explorePage(c *gin.Context) error {
	page := view.Explore{Question: strings.TrimSpace(c.Query("q"))}
	if page.Question == "" {
		return s.render(c, http.StatusOK, page)
	}
	answer, err := s.engine.Query(c.Request.Context(), page.Question)
	if err != nil {
		p := s.problemOf(err)
		page.Problem = sentence(p.Detail)
		return s.render(c, p.Status, page)
	}
	page.Result = view.NewResult(page.Question, answer)
	return s.render(c, http.StatusOK, page)
}

func (s *server) exploreCSV(c *gin.Context) error {
	answer, err := s.engine.Query(c.Request.Context(), c.Query("q"))
	if err != nil {
		return err
	}
	if len(answer.Rows) == 0 {
		return stat.Errorf(stat.ErrNotFound, "there are no rows to download. %s", cmp.Or(answer.Explanation, answer.Query.Explanation))
	}
	c.Header("Content-Type", "text/csv; charset=utf-8")
	c.Header("Content-Disposition", attachment("rigor-answer.csv"))
	return export.WriteRows(c.Writer, answer.Rows)
}

func (s *server) aboutPage(c *gin.Context) error {
	return s.render(c, http.StatusOK, view.About{Version: s.options.Version})
}

func serveAsset(c *gin.Context) error {
	if !assets.Serve(c.Writer, c.Request, c.Param("version"), c.Param("name")) {
		return stat.Errorf(stat.ErrNotFound, "there is no such file")
	}
	return nil
}
