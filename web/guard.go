package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/gin-gonic/gin"

	"rigor/stat"
)

// contentPolicy allows no inline script or style, and nothing from another site.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

var standingHeaders = http.Header{
	"Content-Security-Policy":      {contentPolicy},
	"X-Content-Type-Options":       {"nosniff"},
	"Cross-Origin-Resource-Policy": {"same-origin"},
	"Referrer-Policy":              {"same-origin"},
	// A draft that was not kept, or a deleted report, must not live on in a browser's cache.
	"Cache-Control": {"no-store"},
}

func setHeaders(c *gin.Context) {
	header := c.Writer.Header()
	for name, values := range standingHeaders {
		header[name] = values
	}
}

// refuseStrangers keeps other sites' pages away from a server that asks for no sign-in: their posts,
// and their reads through a name that they have pointed at this machine.
func (s *server) refuseStrangers() gin.HandlerFunc {
	bound, crossOrigin := hostname(s.options.Addr), http.NewCrossOriginProtection()
	return func(c *gin.Context) {
		if host := hostname(c.Request.Host); !isLoopback(host) && (host != bound || host == "") {
			s.fail(c, problem(http.StatusForbidden, "This server does not answer to the host %q. Use the address that it listens on.", host))
		} else if crossOrigin.Check(c.Request) != nil {
			s.fail(c, problem(http.StatusForbidden, "A page on another site may not post to rigor."))
		}
	}
}

func hostname(hostAndPort string) string {
	return strings.ToLower((&url.URL{Host: hostAndPort}).Hostname())
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || (err == nil && address.IsLoopback())
}

// admit holds a request to its route's role and size. It answers those that it refuses.
func (s *server) admit(c *gin.Context, r route) bool {
	if !mayUse(stat.CallerOf(c.Request.Context()), r.role) {
		s.fail(c, problem(http.StatusForbidden, "This needs the %s role.", r.role))
		return false
	}
	if r.maxBody == noBody {
		return true
	}
	if c.Request.ContentLength > r.maxBody {
		s.fail(c, &http.MaxBytesError{Limit: r.maxBody})
		return false
	}
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, r.maxBody)
	return true
}

func mayUse(caller stat.Caller, needed stat.Role) bool {
	return needed == anyone || caller.Role == needed || caller.Role == stat.RoleAdmin
}
