package datacommons

import (
	"cmp"
	"encoding/json"
	"net/netip"
	"net/url"
	"strings"

	"rigor/stat"
)

const (
	// PublicURL is the service that keys are issued for.
	PublicURL = "https://api.datacommons.org"
	// KeysURL is where a key is had.
	KeysURL = "https://apikeys.datacommons.org"

	publicSite = "https://datacommons.org"
	// customPath ends the URL of a self-hosted instance.
	customPath = "/core/api"
)

// parseURL forgives a trailing "/v2". It never quotes the text, which may hold a secret.
func parseURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSuffix(strings.TrimRight(cmp.Or(strings.TrimSpace(text), PublicURL), "/"), "/v2"))
	switch {
	case err != nil, u.Scheme != "http" && u.Scheme != "https", u.Hostname() == "":
		return nil, stat.Errorf(stat.ErrInvalid, "the Data Commons URL must look like %s or https://example.org%s", PublicURL, customPath)
	case u.User != nil, u.RawQuery != "", u.ForceQuery, u.Fragment != "":
		return nil, stat.Errorf(stat.ErrInvalid, "the Data Commons URL may hold no password, query or fragment; a key belongs in DC_API_KEY")
	}
	u.Host = strings.ToLower(u.Host)
	return u, nil
}

// takesKey reports whether the key is meant for the service at u. A key that merely lies in the
// environment must not reach whoever runs another instance, nor cross a network unencrypted.
func takesKey(u *url.URL, keyHost string) bool {
	address, _ := netip.ParseAddr(u.Hostname())
	local := address.IsLoopback() || u.Hostname() == "localhost"
	switch {
	case u.Scheme != "https" && !local:
		return false
	case strings.EqualFold(keyHost, u.Host), strings.EqualFold(keyHost, u.Hostname()):
		return true
	case local:
		return !strings.HasSuffix(u.Path, customPath)
	}
	return "https://"+strings.TrimSuffix(u.Host, ":443") == PublicURL
}

// Link returns the page that charts one facet of a series: on a self-hosted instance's own site,
// or else on datacommons.org.
func (c *Client) Link(key stat.Key, facetID string) string {
	site, custom := strings.CutSuffix(c.url, customPath)
	if !custom {
		site = publicSite
	}
	escape := func(text string) string {
		return strings.NewReplacer("%2F", "/", "+", "%20").Replace(url.QueryEscape(text))
	}
	facet, _ := json.Marshal(map[string]string{key.Variable: facetID}) // Texts always encode.
	return site + "/tools/timeline#place=" + escape(key.Place) + "&statsVar=" + escape(key.Variable) + "&mh=" + escape(string(facet))
}
