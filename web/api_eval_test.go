package web

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"rigor/internal/eval/answers"
	"rigor/internal/jobs"
)

func (idleQueue) EvalAnswers(context.Context, answers.Request) (j jobs.Job, _ error) { return j, nil }
func (idleQueue) AnswersRun(context.Context, int64) (r answers.Run, _ error)         { return r, nil }

func TestAnEvaluationIsAJob(t *testing.T) {
	s := newDataSite(t, false)
	start := func(questions string) *http.Request {
		return httptest.NewRequest(http.MethodPost, "http://localhost/api/v1/eval/answers", strings.NewReader(`{"questions":[`+questions+`]}`))
	}
	s.send(start(""), http.StatusBadRequest, "from 1 to")
	job := s.run(start(`{"question":"How big is Kenya?","answer":"It had [DC('population of Kenya in 2019') --> '51 million'] people."}`))
	s.get(fmt.Sprint("/api/v1/eval/answers/", job.ID), `"coverage: calls that get a figure"`, `"reason":"agrees"`)
}
