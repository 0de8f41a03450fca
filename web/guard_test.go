package web

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"rigor/stat"
)

func TestHosts(t *testing.T) {
	for _, c := range []struct {
		addr, host string
		allowed    bool
	}{
		{"127.0.0.1:8080", "127.0.0.1:8080", true},
		{"127.0.0.1:8080", "LocalHost:9000", true},
		{"127.0.0.1:8080", "[::1]:8080", true},
		{"127.0.0.1:8080", "other.example:8080", false},
		{"127.0.0.1:8080", "localhost.other.example", false},
		{"127.0.0.1:8080", "192.0.2.7:8080", false},
		{"", "", false},
		{"desk.example:80", "desk.example", true},
		{"192.0.2.7:8080", "192.0.2.7:8080", true},
	} {
		r, w := request("GET", "/healthz", ""), httptest.NewRecorder()
		r.Host = c.host
		handlerFor(t, newFake(), Options{Addr: c.addr}).ServeHTTP(w, r)
		if c.allowed {
			expect(t, w, 200)
		} else {
			expectProblem(t, w, 403, "does not answer to the host")
		}
	}
}

// eachRoute sends every route a request that the change has altered.
func eachRoute(t *testing.T, change func(route, *http.Request) *http.Request, check func(*testing.T, route, *httptest.ResponseRecorder)) {
	handler := handlerFor(t, newFake(), Options{})
	for _, r := range new(server).routes() {
		t.Run(r.method+" "+r.path, func(t *testing.T) {
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, change(r, request(r.method, regexp.MustCompile(`[:*]\w+`).ReplaceAllString(r.path, "1"), "")))
			check(t, r, w)
		})
	}
}

func TestOtherSitesCannotPost(t *testing.T) {
	for name, value := range map[string]string{"Sec-Fetch-Site": "cross-site", "Origin": "https://other.example"} {
		eachRoute(t, func(_ route, r *http.Request) *http.Request {
			r.Header.Set(name, value)
			return r
		}, func(t *testing.T, r route, w *httptest.ResponseRecorder) {
			if r.method != http.MethodGet && r.method != http.MethodHead {
				expectProblem(t, w, 403, "another site")
			}
			policy := w.Header().Get("Content-Security-Policy")
			if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || w.Header().Get("X-Content-Type-Options") != "nosniff" {
				t.Errorf("headers %v", w.Header())
			}
		})
	}
}

func TestEveryRouteHoldsToItsRole(t *testing.T) {
	for _, role := range []stat.Role{anyone, stat.RoleUser, stat.RoleAdmin} {
		eachRoute(t, func(_ route, r *http.Request) *http.Request {
			return r.WithContext(stat.WithCaller(r.Context(), stat.Caller{ID: "someone", Role: role}))
		}, func(t *testing.T, r route, w *httptest.ResponseRecorder) {
			public := r.path == "/healthz" || r.path == "/openapi.json" || strings.HasPrefix(r.path, "/assets/")
			allowed := public || role == stat.RoleAdmin || (role == stat.RoleUser && !regexp.MustCompile(`^(/api/v1)?/(metrics|data|jobs|eval)`).MatchString(r.path))
			if refused := w.Code == http.StatusForbidden; refused == allowed {
				t.Errorf("the role %q got %d", role, w.Code)
			}
		})
	}
}

func TestABodyDeclaredTooLargeIsRefusedUnread(t *testing.T) {
	eachRoute(t, func(route route, r *http.Request) *http.Request {
		r.ContentLength = route.maxBody + 1
		return r
	}, func(t *testing.T, r route, w *httptest.ResponseRecorder) {
		if r.method == http.MethodPost {
			expectProblem(t, w, 413, "2.0 MiB for a text")
		}
	})
}

func TestABodyOfUnknownLengthIsCutOff(t *testing.T) {
	for _, r := range []*http.Request{
		request("POST", "/api/v1/query", strings.Repeat(" ", smallBody+1)),
		request("POST", "/api/v1/check", strings.Repeat(" ", textBody+1)),
		request("POST", "/check", strings.Repeat("x", documentBody+1)),
		upload("/api/v1/check", "a.txt", strings.Repeat(" ", documentBody+1)),
	} {
		r.ContentLength = -1
		expectProblem(t, serve(t, newFake(), r), 413, "too large")
	}
}
