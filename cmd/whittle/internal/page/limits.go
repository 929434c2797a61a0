package page

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

var loopbackNames = []string{"localhost", "127.0.0.1", "::1"}

// localOnly keeps out other sites that are open in the user's browser. Such a site
// gives itself away by its Origin or, if it has pointed its own name at this
// computer, by the Host. Any port passes as the Host, so that ssh -L works.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		origin := r.Header.Get("Origin")
		if !slices.Contains(loopbackNames, host) || origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
			http.Error(w, "Whittle answers only its own page, at localhost.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

const (
	maxRequests = 4               // being answered at once
	patience    = 5 * time.Second // how long a further one waits for its turn
)

// inTurn bounds the work that requests can ask for together.
func inTurn(next http.Handler) http.Handler {
	turns := make(chan struct{}, maxRequests)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
			next.ServeHTTP(w, r)
		case <-time.After(patience):
			http.Error(w, "Whittle is busy with other searches. Try again in a moment.", http.StatusTooManyRequests)
		}
	})
}
