package web

import (
	"bytes"
	"context"
	"mime"

	"github.com/danielgtaylor/huma/v2"

	"rigor/internal/export"
	"rigor/rig"
	"rigor/stat"
)

type listRequest struct {
	Before string `query:"before" doc:"The previous page's next."`
	Limit  int    `query:"limit" default:"50" minimum:"1" maximum:"500"`
}

type reportList struct {
	Reports []stat.Summary `json:"reports" doc:"Newest first."`
	Next    string         `json:"next,omitempty" doc:"Pass as before, for older reports. Absent on the last page."`
}

func (s *server) listReports(ctx context.Context, in *listRequest) (*body[reportList], error) {
	return respond(s.reportsBefore(ctx, in.Before, in.Limit))
}

// reportsBefore asks for one more than the limit, to learn whether another page follows.
func (s *server) reportsBefore(ctx context.Context, before string, limit int) (reportList, error) {
	reports, err := s.engine.History(ctx, before, limit+1)
	if len(reports) > limit {
		return reportList{reports[:limit], reports[limit-1].ID}, err
	}
	return reportList{Reports: append([]stat.Summary{}, reports...)}, err
}

type reportRequest struct {
	ID string `path:"id"`
}

func (s *server) getReport(ctx context.Context, in *reportRequest) (*body[stat.Report], error) {
	return respond(s.engine.Report(ctx, in.ID))
}

func (s *server) deleteReport(ctx context.Context, in *reportRequest) (*struct{}, error) {
	return nil, s.engine.Delete(ctx, in.ID)
}

type correctRequest struct {
	ID    string `path:"id"`
	Claim int    `path:"claim" doc:"The claim's index in claims, from 0."`
	Body  matchChoice
}

type matchChoice struct {
	Variable string `json:"variable,omitempty" doc:"A DCID. Each field that is left out keeps the present choice."`
	Place    string `json:"place,omitempty" doc:"A DCID or a name."`
	Date     string `json:"date,omitempty" example:"2020"`
}

func (s *server) correct(ctx context.Context, in *correctRequest) (*body[stat.Report], error) {
	return respond(s.engine.Correct(ctx, in.ID, in.Claim, rig.Correction(in.Body)))
}

type exportRequest struct {
	ID     string `path:"id"`
	Format string `query:"format" default:"html" doc:"html, md, csv or json."`
}

type download struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func (s *server) exportReport(ctx context.Context, in *exportRequest) (*download, error) {
	format, err := export.Find(in.Format)
	if err != nil {
		return nil, err
	}
	report, err := s.engine.Report(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = export.Write(&file, report, format.Name)
	return &download{format.MediaType, attachment("rigor-" + report.ID + "." + format.Name), file.Bytes()}, err
}

func describeExport(op *huma.Operation) {
	content := map[string]*huma.MediaType{}
	for _, format := range export.Formats {
		content[format.MediaType] = &huma.MediaType{Schema: &huma.Schema{}}
	}
	op.Responses["200"] = &huma.Response{Content: content}
}

func attachment(name string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": name})
}
