// Package standin imitates, for tests and trials on this machine, the services that rigor fetches
// from: Data Commons' REST v2, the World Bank's API, the Census Bureau's files and GitHub's.
package standin

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"rigor/internal/dataset"
)

// The paths of the other services, below the server's URL.
const (
	WorldBankPath = "/worldbank"
	CensusPath    = "/census"
	FilesPath     = "/files"
)

// Options say what a Server holds and how it behaves.
type Options struct {
	// Data is what every service answers from.
	Data *dataset.Set
	// Recordings are replayed to the requests that they were made for, in preference to Data.
	Recordings []Recording
	// Indicators gives the DCID of each World Bank code that is served.
	Indicators map[string]string
	// Files are served under FilesPath by repository and path, whatever the revision.
	Files fs.FS

	// Key, if set, is demanded of requests to Data Commons.
	Key     string
	Latency time.Duration
	// PageSize is the most edges or World Bank rows in a reply. It defaults to the real services'.
	PageSize int
	// SelfHosted refuses to chain upwards, and does not name a variable's constraints.
	SelfHosted bool
}

// A Server is an http.Handler that notes what it is asked.
type Server struct {
	// URL is set by Start.
	URL string

	opts    Options
	routes  *http.ServeMux
	catalog func() (catalog, error)

	mu       sync.Mutex
	faults   Faults
	requests []Request
	// answered is the greatest depth of a request that has had its reply.
	answered int
}

// A Request is one that the server received.
type Request struct {
	Path, Query, Body, Key string
	// Depth is 1 more than that of the deepest request which was answered before this one came.
	Depth int
}

// New returns a server that is not yet listening.
func New(opts Options) *Server {
	opts.Data = cmp.Or(opts.Data, dataset.NewSet())
	s := &Server{opts: opts, routes: http.NewServeMux()}
	s.catalog = sync.OnceValues(s.readCatalog)
	for _, root := range []string{"/v2", "/core/api/v2"} {
		s.routes.Handle(root+"/observation", endpoint(s, s.observation))
		s.routes.Handle(root+"/node", endpoint(s, s.node))
		s.routes.Handle(root+"/resolve", endpoint(s, s.resolve))
	}
	s.routes.Handle("GET "+WorldBankPath+"/v2/country", download(s.countries))
	s.routes.Handle("GET "+WorldBankPath+"/v2/country/all/indicator/{code}", download(s.indicator))
	s.routes.Handle("GET "+CensusPath+"/{years}/{level}/totals/{file}", download(s.estimates))
	s.routes.Handle("GET "+FilesPath+"/{repository}/{revision}/{path...}", download(s.file))
	return s
}

// Start serves on a loopback port until the test ends.
func Start(tb testing.TB, opts Options) *Server {
	s := New(opts)
	server := httptest.NewServer(s)
	tb.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests lists what has been received since the last Reset.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Depth is the longest chain of requests that each waited for the one before.
func (s *Server) Depth() (depth int) {
	for _, r := range s.Requests() {
		depth = max(depth, r.Depth)
	}
	return depth
}

// Reset forgets the requests so far.
func (s *Server) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests, s.answered = nil, 0
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request, fault := s.receive(r)
	reply := httptest.NewRecorder()
	s.routes.ServeHTTP(reply, r)
	select {
	case <-time.After(s.opts.Latency):
	case <-r.Context().Done():
	}
	s.mu.Lock()
	s.answered = max(s.answered, request.Depth)
	s.mu.Unlock()
	fault.send(w, r, reply)
}

func (s *Server) receive(r *http.Request) (Request, Fault) {
	request := Request{Path: r.URL.Path, Query: r.URL.RawQuery, Body: string(peekBody(r)), Key: r.Header.Get("X-API-Key")}
	s.mu.Lock()
	defer s.mu.Unlock()
	request.Depth = s.answered + 1
	s.requests = append(s.requests, request)
	if s.faults == nil {
		return request, None
	}
	return request, s.faults(request)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // A client that has left needs no reply.
}
