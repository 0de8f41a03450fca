package standin

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// A status is an error's body. Its code is one of gRPC's, or one of HTTP's.
type status struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

var errMalformed = errors.New("malformed expression")

// endpoint serves one method of REST v2, by GET or by POST.
func endpoint[Request, Reply any](s *Server, answer func(Request) (Reply, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if !s.admits(w, r) {
			return
		}
		if err := json.Unmarshal(requestJSON(r), &request); err != nil {
			writeJSON(w, http.StatusBadRequest, status{3, err.Error()})
			return
		}
		for _, recording := range s.opts.Recordings {
			var recorded Request
			if path.Base(recording.Endpoint) == path.Base(r.URL.Path) && json.Unmarshal(recording.Body, &recorded) == nil && sameJSON(recorded, request) {
				writeJSON(w, http.StatusOK, recording.Reply)
				return
			}
		}
		switch reply, err := answer(request); {
		case errors.Is(err, errMalformed):
			writeJSON(w, http.StatusBadRequest, status{3, err.Error()})
		case err != nil:
			writeJSON(w, http.StatusInternalServerError, status{2, err.Error()})
		default:
			writeJSON(w, http.StatusOK, reply)
		}
	}
}

func sameJSON(a, b any) bool {
	first, _ := json.Marshal(a) // Both were read from JSON.
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

func (s *Server) admits(w http.ResponseWriter, r *http.Request) bool {
	switch key := r.Header.Get("X-API-Key"); {
	case s.opts.Key == "", key == s.opts.Key:
		return true
	case key == "":
		writeJSON(w, http.StatusUnauthorized, status{401, "UNAUTHENTICATED: Method doesn't allow unregistered callers."})
	default:
		writeJSON(w, http.StatusUnauthorized, map[string]any{"fault": map[string]string{"faultstring": "Invalid ApiKey " + key}})
	}
	return false
}

// peekBody leaves the body to be read again.
func peekBody(r *http.Request) []byte {
	body, _ := io.ReadAll(r.Body) // What is cut short will not parse.
	r.Body = io.NopCloser(bytes.NewReader(body))
	return body
}

// requestJSON gives a request of either method, and with either spelling of its fields, in one form.
func requestJSON(r *http.Request) []byte {
	body := peekBody(r)
	if r.Method == http.MethodGet {
		body, _ = json.Marshal(nested(r.URL.Query()))
	}
	return []byte(strings.NewReplacer(`"facet_ids"`, `"facetIds"`, `"next_token"`, `"nextToken"`).Replace(string(body)))
}

func nested(query url.Values) map[string]any {
	fields := map[string]any{}
	for name, values := range query {
		into := fields
		if outer, inner, dotted := strings.Cut(name, "."); dotted {
			if into, _ = fields[outer].(map[string]any); into == nil {
				into = map[string]any{}
			}
			fields[outer], name = into, inner
		}
		if into[name] = values[0]; slices.Contains([]string{"select", "nodes", "dcids", "domains", "facetIds", "facet_ids"}, name) {
			into[name] = values
		}
	}
	return fields
}

// A Recording is a request to the real service, and its reply.
type Recording struct {
	File     string          `json:"file"`
	Endpoint string          `json:"endpoint"`
	Body     json.RawMessage `json:"body"`
	Reply    json.RawMessage `json:"-"`
}

// ReadRecordings reads a folder whose index.json lists recordings, each with the file of its reply.
func ReadRecordings(folder fs.FS) (recordings []Recording, err error) {
	index, err := fs.ReadFile(folder, "index.json")
	if err == nil {
		err = json.Unmarshal(index, &recordings)
	}
	for i := 0; i < len(recordings) && err == nil; i++ {
		recordings[i].Reply, err = fs.ReadFile(folder, recordings[i].File)
	}
	return recordings, err
}
