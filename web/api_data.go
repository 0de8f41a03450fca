package web

import (
	"cmp"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"rigor/internal/jobs"
	"rigor/rig"
)

func (s *server) inventory(ctx context.Context, _ *struct{}) (*body[rig.Inventory], error) {
	return respond(s.engine.Inventory(ctx))
}

type variablesRequest struct {
	Search string `query:"q" doc:"Words that the name or DCID must hold."`
	Offset int    `query:"offset" minimum:"0"`
	Limit  int    `query:"limit" default:"50" minimum:"1" maximum:"1000"`
}

func (s *server) listVariables(ctx context.Context, in *variablesRequest) (*body[rig.VariableList], error) {
	return respond(s.engine.Variables(ctx, in.Search, in.Offset, in.Limit))
}

type datasetRequest struct {
	ID string `path:"id"`
}

func (s *server) removeDataset(ctx context.Context, in *datasetRequest) (*struct{}, error) {
	return nil, s.engine.RemoveDataset(ctx, in.ID)
}

type keyRequest struct {
	Key string `json:"key" doc:"From https://apikeys.datacommons.org. No reply ever holds it."`
}

func (s *server) saveKey(ctx context.Context, in *body[keyRequest]) (*body[rig.ServiceStatus], error) {
	err := s.engine.SaveKey(ctx, in.Body.Key)
	return respond(s.engine.Service(), err)
}

func (s *server) removeKey(context.Context, *struct{}) (*struct{}, error) {
	return nil, s.engine.RemoveKey()
}

// queued marks an operation that answers with a job, before the work is done.
func queued(op *huma.Operation) { op.DefaultStatus = http.StatusAccepted }

func (s *server) sync(ctx context.Context, in *body[*rig.SyncRequest]) (*body[jobs.Job], error) {
	return respond(s.options.Jobs.Sync(ctx, *cmp.Or(in.Body, &rig.SyncRequest{})))
}

// uploadOperation is mounted past huma, which would hold the whole body in memory.
func (s *server) uploadOperation(r route) {
	s.handler(func(c *gin.Context) error {
		job, err := s.queueUpload(c.Request)
		if err == nil {
			c.PureJSON(http.StatusAccepted, job)
		}
		return err
	})(r)
	file := &huma.Schema{Type: huma.TypeString, Format: "binary", Description: "Any file that `rigor import` reads; a folder as a zip archive."}
	s.api.OpenAPI().AddOperation(&huma.Operation{
		OperationID: "import-a-file", Summary: "Import a file", Method: r.method, Path: r.path,
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{gin.MIMEMultipartPOSTForm: {
			Schema: &huma.Schema{Type: huma.TypeObject, Properties: map[string]*huma.Schema{"file": file}, Required: []string{"file"}},
		}}},
		Responses: map[string]*huma.Response{
			"202":     {Description: "Accepted", Content: map[string]*huma.MediaType{gin.MIMEJSON: {Schema: schemaOf[jobs.Job](s)}}},
			"default": s.describeProblem(),
		},
	})
}

type jobsRequest struct {
	Limit int `query:"limit" default:"50" minimum:"1" maximum:"500"`
}

type jobList struct {
	Jobs []jobs.Job `json:"jobs" doc:"Newest first."`
}

func (s *server) listJobs(ctx context.Context, in *jobsRequest) (*body[jobList], error) {
	recent, err := s.options.Jobs.Recent(ctx, in.Limit)
	return respond(jobList{recent}, err)
}

type jobRequest struct {
	ID int64 `path:"id"`
}

func (s *server) getJob(ctx context.Context, in *jobRequest) (*body[jobs.Job], error) {
	return respond(s.options.Jobs.Job(ctx, in.ID))
}

func (s *server) cancelJob(ctx context.Context, in *jobRequest) (*body[jobs.Job], error) {
	return respond(s.options.Jobs.Cancel(ctx, in.ID))
}
