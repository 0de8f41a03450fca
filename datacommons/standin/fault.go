package standin

import (
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
)

// A Fault is a way for a request to go wrong.
type Fault int

// The faults.
const (
	None Fault = iota
	// Quota is a 429 as the gateway sends it, and QuotaWait one that asks for a second's wait.
	Quota
	QuotaWait
	// Internal is a 500 from the server.
	Internal
	// Gateway is a 502 in HTML, and Portal a sign-in page with the status 200.
	Gateway
	Portal
	// Cut sends half of the true reply, Drop nothing, and Stall waits for the client to leave.
	Cut
	Drop
	Stall
)

// Faults choose each request's fault. They are called one at a time.
type Faults func(Request) Fault

// Fail sets the faults of the requests to come. Nil ends them.
func (s *Server) Fail(faults Faults) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = faults
}

// Always fails every request.
func Always(fault Fault) Faults { return func(Request) Fault { return fault } }

// First fails the first requests, one with each fault.
func First(faults ...Fault) Faults {
	return func(Request) (fault Fault) {
		if len(faults) > 0 {
			fault, faults = faults[0], faults[1:]
		}
		return fault
	}
}

// Randomly fails a share of the requests, each with one of the faults.
func Randomly(seed uint64, share float64, faults ...Fault) Faults {
	random := rand.New(rand.NewPCG(seed, seed))
	return func(Request) Fault {
		if random.Float64() >= share {
			return None
		}
		return faults[random.IntN(len(faults))]
	}
}

// send delivers the true reply, or the fault in its place.
func (f Fault) send(w http.ResponseWriter, r *http.Request, reply *httptest.ResponseRecorder) {
	switch f {
	case Quota, QuotaWait:
		if f == QuotaWait {
			w.Header().Set("Retry-After", "1")
		}
		writeJSON(w, http.StatusTooManyRequests, map[string]any{"message": "Quota limit exceeded."})
	case Internal:
		writeJSON(w, http.StatusInternalServerError, status{Code: 2, Message: "internal error"})
	case Gateway:
		writePage(w, http.StatusBadGateway, "The server encountered a temporary error")
	case Portal:
		writePage(w, http.StatusOK, "Sign in to use this network")
	case Stall:
		<-r.Context().Done()
	case Drop:
		panic(http.ErrAbortHandler)
	case None, Cut:
		body := reply.Body.Bytes()
		maps.Copy(w.Header(), reply.Header())
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		w.WriteHeader(reply.Code)
		if f == Cut {
			body = body[:len(body)/2] // The connection is closed when a body falls short.
		}
		_, _ = w.Write(body)
	}
}

func writePage(w http.ResponseWriter, status int, heading string) {
	w.Header().Set("Content-Type", "text/html")
	w.WriteHeader(status)
	_, _ = w.Write([]byte("<!DOCTYPE html>\n<html><body><h1>" + heading + "</h1></body></html>\n"))
}
