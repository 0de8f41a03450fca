package web

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/gin-gonic/gin"

	"rigor/rig"
	"rigor/stat"
	"rigor/web/view"
)

type replayRequest struct {
	ID   string `path:"id"`
	Body *replayChoice
}

type replayChoice struct {
	Live bool `json:"live,omitempty" doc:"Ask the sources again, instead of using the stored rows."`
}

func (s *server) replay(ctx context.Context, in *replayRequest) (*body[stat.Report], error) {
	return respond(s.engine.Replay(ctx, in.ID, in.Body != nil && in.Body.Live))
}

func (s *server) replayForm(c *gin.Context) error {
	report, err := s.engine.Replay(c.Request.Context(), c.Param("id"), c.PostForm("live") == "true")
	if err != nil {
		return err
	}
	return s.render(c, http.StatusOK, view.NewReport(report, view.Focus{}))
}

type settleRequest struct {
	ID    string `path:"id"`
	Claim int    `path:"claim" doc:"The claim's index in claims, from 0."`
	Body  decisionChoice
}

type decisionChoice struct {
	Verdict stat.Verdict `json:"verdict" doc:"verified or contradicted. unverified takes a decision back."`
	Note    string       `json:"note,omitempty"`
}

func (s *server) settle(ctx context.Context, in *settleRequest) (*body[stat.Report], error) {
	return respond(s.engine.Settle(ctx, in.ID, in.Claim, in.Body.Verdict, in.Body.Note))
}

func (s *server) settleForm(c *gin.Context) error {
	number, _ := strconv.Atoi(c.Param("number")) // No figure has the number 0.
	report, err := s.engine.Settle(c.Request.Context(), c.Param("id"), number-1, stat.Verdict(c.PostForm("verdict")), c.PostForm("note"))
	if err != nil {
		return err
	}
	return seeOther(c, view.FigureURL(report.ID, number))
}

// compareForm asks a report's question in the other modes, in turn, so that neither spends its time waiting for the model.
func (s *server) compareForm(c *gin.Context) error {
	first, err := s.engine.Report(c.Request.Context(), c.Param("id"))
	if err != nil {
		return err
	}
	if first.Question == "" {
		return stat.Errorf(stat.ErrInvalid, "only a model's answer can be set beside other modes")
	}
	ids := slices.Repeat([]string{first.ID}, len(rig.Modes))
	for i, mode := range rig.Modes {
		if mode == first.Mode {
			continue
		}
		report, err := s.engine.Ask(c.Request.Context(), rig.AskRequest{Question: first.Question, Mode: mode}, nil)
		if err != nil {
			return err
		}
		ids[i] = report.ID
	}
	return seeOther(c, view.CompareURL(ids))
}

func (s *server) comparePage(c *gin.Context) error {
	ids := c.QueryArray("report")
	if len(ids) == 0 || len(ids) > len(rig.Modes) {
		return stat.Errorf(stat.ErrInvalid, "name one to three reports to compare")
	}
	var page view.Compare
	for _, id := range ids {
		report, err := s.engine.Report(c.Request.Context(), id)
		if err != nil {
			return err
		}
		page.Add(report)
	}
	return s.render(c, http.StatusOK, page)
}
