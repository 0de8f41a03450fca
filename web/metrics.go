package web

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	requests *prometheus.CounterVec
	latency  *prometheus.HistogramVec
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
