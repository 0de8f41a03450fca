package web

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"rigor/rig"
	"rigor/stat"
)

type metrics struct {
	requests *prometheus.CounterVec
	latency  *prometheus.HistogramVec
	steps    *prometheus.HistogramVec
	exporter http.Handler
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return &metrics{
		requests: promauto.With(registry).NewCounterVec(prometheus.CounterOpts{
			Name: "rigor_http_requests_total", Help: "Requests answered.",
		}, []string{"method", "route", "status"}),
		latency: promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
			Name: "rigor_http_request_duration_seconds", Help: "Time to answer a request, a stream's whole length included.",
			// From a lookup's 100 µs to a model's minutes.
			Buckets: prometheus.ExponentialBuckets(100e-6, 3, 14),
		}, []string{"method", "route"}),
		steps: promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
			Name: "rigor_step_duration_seconds", Help: "Time of each hop of an answer or a check, as its trace records it.",
			Buckets: prometheus.ExponentialBuckets(100e-6, 3, 14),
		}, []string{"step"}),
		exporter: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}
}

// observe labels by route, never by what the client sent, so that the number of series is bounded.
func (m *metrics) observe(c *gin.Context) {
	start := time.Now()
	c.Next()
	method, route := c.Request.Method, cmp.Or(c.FullPath(), "unmatched")
	if c.FullPath() == "" {
		method = "any"
	}
	m.requests.WithLabelValues(method, route, strconv.Itoa(c.Writer.Status())).Inc()
	m.latency.WithLabelValues(method, route).Observe(time.Since(start).Seconds())
}

func (m *metrics) serve(c *gin.Context) error {
	m.exporter.ServeHTTP(c.Writer, c.Request)
	return nil
}

// timed is an engine whose reports' traces are measured.
type timed struct {
	Engine
	steps *prometheus.HistogramVec
}

func (t timed) Ask(ctx context.Context, req rig.AskRequest, emit func(rig.Event)) (stat.Report, error) {
	return t.observe(t.Engine.Ask(ctx, req, emit))
}

func (t timed) Check(ctx context.Context, req rig.CheckRequest) (stat.Report, error) {
	return t.observe(t.Engine.Check(ctx, req))
}

func (t timed) observe(report stat.Report, err error) (stat.Report, error) {
	for _, step := range report.Trace {
		t.steps.WithLabelValues(string(step.Kind)).Observe(step.TookMS / 1000)
	}
	return report, err
}
