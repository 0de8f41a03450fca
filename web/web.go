// Package web is rigor's HTTP door: the pages and the JSON API. Both call the same core.
package web

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"rigor/internal/dataset"
	"rigor/rig"
	"rigor/stat"
	"rigor/web/view"
)

// An Engine is the core that the routes call. *rig.Engine is one.
type Engine interface {
	Check(ctx context.Context, req rig.CheckRequest) (stat.Report, error)
	Ask(ctx context.Context, req rig.AskRequest, emit func(rig.Event)) (stat.Report, error)
	Query(ctx context.Context, question string) (stat.Answer, error)
	Map(ctx context.Context, question string) (stat.Query, error)

	Report(ctx context.Context, id string) (stat.Report, error)
	History(ctx context.Context, before string, limit int) ([]stat.Summary, error)
	Delete(ctx context.Context, id string) error
	Correct(ctx context.Context, id string, claim int, c rig.Correction) (stat.Report, error)
	Settle(ctx context.Context, id string, claim int, verdict stat.Verdict, note string) (stat.Report, error)
	Replay(ctx context.Context, id string, live bool) (stat.Report, error)

	Activity() []stat.Progress
	Datasets() []dataset.Info
	DataEngine
}

// Options configure the handler.
type Options struct {
	// Addr is the address that the server listens on. Requests may name its host, besides loopback.
	Addr    string
	Version string
	// Jobs is required.
	Jobs Queue
	// Logger hears of faults only. It defaults to slog's.
	Logger *slog.Logger
}

type server struct {
	engine  Engine
	options Options
	router  *gin.Engine
	api     huma.API
	views   *view.Renderer
	metrics *metrics
}

// New returns the handler for every route.
func New(engine Engine, options Options) (http.Handler, error) {
	views, err := view.NewRenderer()
	if err != nil {
		return nil, err
	}
	options.Logger = cmp.Or(options.Logger, slog.Default())
	options.Version = cmp.Or(options.Version, "devel")

	gin.SetMode(gin.ReleaseMode)
	s := &server{engine: engine, options: options, router: gin.New(), views: views, metrics: newMetrics()}
	s.engine = timed{engine, s.metrics.steps}
	views.Setup = s.setup
	s.router.HandleMethodNotAllowed = true
	s.router.Use(s.metrics.observe, gin.CustomRecoveryWithWriter(nil, s.recovered), setHeaders, s.refuseStrangers())
	s.router.NoRoute(s.noRoute)
	s.router.NoMethod(s.noMethod)
	s.api = s.newAPI()
	for _, r := range s.routes() {
		r.mount(r)
	}
	return s.router, nil
}
