package api

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
)

type health struct {
	Status   string `json:"status"`
	Instance string `json:"instance"`
}

// watchRoutes adds health, readiness and metrics. It comes before the other routes,
// which it times. No label holds a user's name.
func (s *Server) watchRoutes(router *gin.Engine) {
	durations := prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "hyphel_request_duration_seconds", Help: "How long requests took.", Buckets: prometheus.ExponentialBuckets(0.001, 3, 10),
	}, []string{"route", "status"})
	router.Use(func(c *gin.Context) {
		began := time.Now()
		c.Next()
		if route := c.FullPath(); route != "" && !c.IsWebsocket() {
			method := map[bool]string{true: "POST", false: c.Request.Method}[route == "/mcp"] // which takes any word
			durations.WithLabelValues(method+" "+route, strconv.Itoa(c.Writer.Status())).Observe(time.Since(began).Seconds())
		}
	})
	gauge := func(name, help string, value func() int64) prometheus.Collector {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "hyphel_" + name, Help: help}, func() float64 { return float64(value()) })
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(durations, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		gauge("open_requests", "Requests being served, websockets among them.", s.activity.count),
		gauge("index_users", "Users whose indexes are in memory.", func() int64 { return int64(len(s.index.Stats().Users)) }),
		gauge("index_bytes", "The estimated size of those indexes.", func() int64 { return s.index.Stats().Bytes }),
		gauge("embedder_ready", "1 once the embedding model is loaded.", func() int64 { return map[string]int64{embedder.Ready: 1}[s.embedder.Status().State] }),
		prometheus.NewCounterFunc(prometheus.CounterOpts{Name: "hyphel_index_evictions_total", Help: "Indexes let go to stay under the cap."},
			func() float64 { return float64(s.index.Stats().Evictions) }),
	)
	metrics := promhttp.HandlerFor(registry, promhttp.HandlerOpts{})

	router.GET("/healthz", func(c *gin.Context) { rest.WriteJSON(c.Writer, http.StatusOK, health{"ok", s.instance}) })
	router.GET("/readyz", func(c *gin.Context) {
		if _, err := s.index.Head(c.Request.Context(), graph.System); err != nil {
			s.fail(c.Writer, "/readyz", err)
		} else if model := s.embedder.Status(); model.Coming() {
			s.fail(c.Writer, "/readyz", graph.Errorf(graph.ErrUnavailable, "the embedding model is %s", model.State))
		} else {
			rest.WriteJSON(c.Writer, http.StatusOK, health{"ready", s.instance})
		}
	})
	router.GET("/metrics", func(c *gin.Context) {
		who, r, done, err := s.auth.Identify(c.Request)
		defer done()
		if err = cmp.Or(err, (&rest.Operation{Least: readOnly, Wide: true}).Permit(who)); err != nil {
			s.fail(c.Writer, "/metrics", err)
			return
		}
		metrics.ServeHTTP(c.Writer, r)
	})
}
