package web

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"rigor/rig"
	"rigor/stat"
)

// A body is a request or a response that is all JSON.
type body[T any] struct{ Body T }

func respond[T any](value T, err error) (*body[T], error) { return &body[T]{value}, err }

type askRequest struct {
	Question  string `json:"question" example:"What is the population of India?"`
	Mode      string `json:"mode,omitempty" doc:"rig (the default): the model marks each statistic. rag: it answers from tables. baseline: it answers unaided."`
	Stream    bool   `json:"stream,omitempty" doc:"Answer with server-sent events."`
	Intervene *bool  `json:"intervene,omitempty" doc:"False turns off revision, the gate and the retry."`
	Discard   bool   `json:"discard,omitempty" doc:"Keep no report."`
}

func (s *server) ask(ctx context.Context, in *body[askRequest]) (*huma.StreamResponse, error) {
	request := rig.AskRequest{Question: in.Body.Question, Mode: in.Body.Mode, Intervene: in.Body.Intervene, Discard: in.Body.Discard}
	if !in.Body.Stream {
		report, err := s.engine.Ask(ctx, request, nil)
		return &huma.StreamResponse{Body: func(out huma.Context) { humagin.Unwrap(out).PureJSON(http.StatusOK, report) }}, err
	}
	return &huma.StreamResponse{Body: func(out huma.Context) {
		s.stream(humagin.Unwrap(out), func(emit func(rig.Event)) (any, error) { return s.engine.Ask(ctx, request, emit) })
	}}, nil
}

func (s *server) describeStream(op *huma.Operation) {
	events := &huma.Schema{
		Description: "The data of the events progress, text, claim, report and error. A stream ends with report or error.",
		AnyOf: []*huma.Schema{
			schemaOf[activity](s), schemaOf[textEvent](s), schemaOf[stat.Claim](s), schemaOf[stat.Report](s), schemaOf[huma.ErrorModel](s),
		},
	}
	op.Responses["200"] = &huma.Response{Content: map[string]*huma.MediaType{
		gin.MIMEJSON: {Schema: schemaOf[stat.Report](s)},
		eventStream:  {Schema: events},
	}}
}

type checkRequest struct {
	Text    string `json:"text" example:"California had about 39 million people in 2015."`
	AsOf    string `json:"as_of,omitempty" doc:"The text's own date: YYYY-MM-DD, YYYY-MM or YYYY. Else its dateline, else today."`
	Finder  string `json:"finder,omitempty" doc:"rules (the default), or model to have the model mark up the text."`
	Discard bool   `json:"discard,omitempty" doc:"Keep no report."`
}

func (s *server) check(ctx context.Context, in *body[checkRequest]) (*body[stat.Report], error) {
	return respond(s.engine.Check(ctx, rig.CheckRequest(in.Body)))
}

// acceptUploads lets the check route take the home page's form as well as JSON.
func (s *server) acceptUploads(op *huma.Operation) {
	op.RequestBody = &huma.RequestBody{Content: map[string]*huma.MediaType{gin.MIMEMultipartPOSTForm: {Schema: &huma.Schema{
		Type: huma.TypeObject,
		Properties: map[string]*huma.Schema{
			"file":    {Type: huma.TypeString, Format: "binary", Description: "Text, Markdown, HTML, DOCX or PDF."},
			"as_of":   {Type: huma.TypeString},
			"finder":  {Type: huma.TypeString},
			"discard": {Type: huma.TypeBoolean},
		},
		Required: []string{"file"},
	}}}}
	op.Middlewares = append(op.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		c := humagin.Unwrap(ctx)
		if c.ContentType() != gin.MIMEMultipartPOSTForm {
			next(ctx)
		} else if err := s.checkUpload(c); err != nil {
			s.fail(c, err)
		}
	})
}

func (s *server) checkUpload(c *gin.Context) error {
	form, err := readBox(c)
	if err != nil {
		return err
	}
	report, err := s.checkBox(c.Request.Context(), form, nil)
	if err == nil {
		c.PureJSON(http.StatusOK, report)
	}
	return err
}

type questionRequest struct {
	Question string `json:"question" example:"population of Kenya in 2019"`
}

func (s *server) query(ctx context.Context, in *body[questionRequest]) (*body[stat.Answer], error) {
	return respond(s.engine.Query(ctx, in.Body.Question))
}

func (s *server) mapQuestion(ctx context.Context, in *body[questionRequest]) (*body[stat.Query], error) {
	return respond(s.engine.Map(ctx, in.Body.Question))
}

type activity struct {
	Tasks []stat.Progress `json:"tasks"`
}

func (s *server) currentActivity() activity {
	return activity{append([]stat.Progress{}, s.engine.Activity()...)}
}

func (s *server) activity(context.Context, *struct{}) (*body[activity], error) {
	return respond(s.currentActivity(), nil)
}

type health struct {
	Status  string `json:"status" example:"ok"`
	Version string `json:"version"`
}

func (s *server) health(context.Context, *struct{}) (*body[health], error) {
	return respond(health{"ok", s.options.Version}, nil)
}
