// Package page delivers the page in web/: from the server of "whittle play", as a
// static site, or as one file with one search. Package api answers its questions.
package page

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/page/api"
)

//go:embed web
var embedded embed.FS

// Listen listens on the loopback interface alone. Port 0 picks a free port.
func Listen(port uint16) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
}

// Serve serves the page until ctx ends, which also ends the searches under way.
func Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:        newHandler(),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: 64 << 10,
		ReadTimeout:    2 * api.TimeLimit,
		WriteTimeout:   2 * api.TimeLimit,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func newHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /api/", inTurn(http.HandlerFunc(answer)))
	mux.Handle("GET /", files())
	return localOnly(mux)
}

func files() http.Handler {
	web, _ := fs.Sub(embedded, "web") // it fails only on a malformed name
	server := http.FileServerFS(web)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		server.ServeHTTP(w, r)
	})
}

// answer serves JSON, or an error as a sentence. The work ends when the client goes away.
func answer(w http.ResponseWriter, r *http.Request) {
	reply, err := api.Answer(r.Context(), strings.TrimPrefix(r.URL.RequestURI(), "/api/"), r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(reply) // it fails only if the client has gone
}
