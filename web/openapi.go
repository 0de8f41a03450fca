package web

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"regexp"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/danielgtaylor/huma/v2/casing"
	"github.com/gin-gonic/gin"
)

func (s *server) newAPI() huma.API {
	config := huma.DefaultConfig("rigor", s.options.Version)
	config.Info.Description = "Checks the statistics in a text against official figures."
	// huma's documentation page loads from a CDN, and its hook adds a $schema field to every body.
	config.DocsPath, config.SchemasPath, config.OpenAPIPath, config.CreateHooks = "", "", "", nil
	config.AllowAdditionalPropertiesByDefault = true
	config.Transformers = []huma.Transformer{explainRefusal}
	return humagin.New(s.router, config)
}

// operation mounts a JSON handler, whose types make its part of the OpenAPI document.
func operation[I, O any](s *server, summary string, handle func(context.Context, *I) (*O, error), extras ...func(*huma.Operation)) func(route) {
	return func(r route) {
		op := huma.Operation{
			OperationID: casing.Kebab(summary), Summary: summary, Method: r.method,
			Path:         regexp.MustCompile(`:(\w+)`).ReplaceAllString(r.path, "{$1}"),
			MaxBodyBytes: min(r.maxBody, textBody),
			Middlewares:  huma.Middlewares{s.admitOperation(r)},
			Responses:    map[string]*huma.Response{"default": s.describeProblem()},
		}
		for _, extra := range extras {
			extra(&op)
		}
		huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
			out, err := handle(ctx, in)
			if err != nil {
				return nil, s.problemOf(err)
			}
			return out, nil
		})
	}
}

func (s *server) describeProblem() *huma.Response {
	return &huma.Response{
		Description: "A problem (RFC 9457)",
		Content:     map[string]*huma.MediaType{"application/problem+json": {Schema: schemaOf[huma.ErrorModel](s)}},
	}
}

func (s *server) admitOperation(r route) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		c := humagin.Unwrap(ctx)
		// curl -d calls any body a form.
		if c.ContentType() != gin.MIMEMultipartPOSTForm {
			c.Request.Header.Set("Content-Type", gin.MIMEJSON)
		}
		if s.admit(c, r) {
			next(ctx)
		}
	}
}

func schemaOf[T any](s *server) *huma.Schema {
	return s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

func (s *server) openAPI() func(*gin.Context) error {
	document := sync.OnceValues(func() ([]byte, error) {
		// huma has no tag for an object that may be null.
		claim := s.api.OpenAPI().Components.Schemas.Map()["Claim"].Properties
		claim["evidence"] = &huma.Schema{AnyOf: []*huma.Schema{claim["evidence"], {Type: "null"}}}
		return json.Marshal(s.api.OpenAPI())
	})
	return func(c *gin.Context) error {
		data, err := document()
		if err == nil {
			c.Data(http.StatusOK, gin.MIMEJSON, data)
		}
		return err
	}
}
