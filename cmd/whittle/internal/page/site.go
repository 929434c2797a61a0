package page

// The static site is web/, with the files of site/ over it, and the solver.

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed site
var siteFiles embed.FS

const (
	module        = "github.com/whittle/whittle"
	workerPackage = module + "/cmd/whittle/internal/page/worker"
	solverFile    = "solver.bin" // as ".gz", some servers would have the browser unpack it first
	offlineFile   = "offline.js"

	// A file server sends no policy, so the page carries it.
	sitePolicy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; ` +
		`script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; base-uri 'none'; form-action 'none'">`
)

// The page spends little time in these packages, and inlining there would add a twelfth to the site. Hints are the exception.
var notInlined = []string{
	module + "/cmd", module + "/problems", module + "/csp", module + "/internal/model", module + "/internal/heuristic", module + "/internal/lp", module + "/internal/portfolio",
	"regexp", "encoding/xml", "golang.org/x/text", "github.com/gabriel-vasile/mimetype",
}

// A Site is the static site's files, by name.
type Site map[string][]byte

// BuildSite compiles the solver with the go command, so it must run within Whittle's source.
func BuildSite(ctx context.Context) (Site, error) {
	site := Site{}
	if err := errors.Join(site.add(embedded, "web"), site.add(siteFiles, "site")); err != nil {
		return nil, err
	}
	solver, runtime, err := compileSolver(ctx)
	if err != nil {
		return nil, err
	}
	site[solverFile] = solver
	site["worker.js"] = slices.Concat(runtime, site["worker.js"])
	site["index.html"] = bytes.Replace(site["index.html"], []byte("<title>"), []byte(sitePolicy+"\n<title>"), 1)
	return site, nil
}

func (s Site) add(files fs.FS, folder string) error {
	return fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s[path.Base(name)], err = fs.ReadFile(files, name)
		}
		return err
	})
}

// compileSolver returns the compressed WebAssembly, and the script that this version of Go needs to run it.
func compileSolver(ctx context.Context) (solver, runtime []byte, err error) {
	scratch, err := os.MkdirTemp("", "whittle-site")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "solver.wasm")
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", built}
	for _, pattern := range notInlined {
		build = append(build, "-gcflags="+pattern+"/...=-l")
	}
	if _, err := goCommand(ctx, append(build, "-gcflags="+module+"/problems/deduce/...=", workerPackage)...); err != nil {
		return nil, nil, err
	}
	code, err := os.ReadFile(built)
	if err != nil {
		return nil, nil, err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // it fails only on an unknown level
	_, err = packer.Write(code)
	if err := errors.Join(err, packer.Close()); err != nil {
		return nil, nil, err
	}
	root, err := goCommand(ctx, "env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	runtime, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return packed.Bytes(), runtime, err
}

func goCommand(ctx context.Context, args ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("the site is built by the go command, within Whittle's source: %w\n%s", err, &complaint)
	}
	return strings.TrimSpace(string(out)), nil
}

// Write puts the site in a folder, over an earlier one. It deletes nothing, and overwrites nothing of anyone else's.
func (s Site) Write(folder string) error {
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	}
	names := slices.Sorted(maps.Keys(s))
	if taken := slices.IndexFunc(names, exists); taken >= 0 && !exists(solverFile) {
		return fmt.Errorf("%s has its own %s: give the site a folder to itself", folder, names[taken])
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	kept := slices.DeleteFunc(names, func(name string) bool { return name == offlineFile })
	hash := sha256.New()
	for _, name := range kept {
		hash.Write(s[name])
		if err := os.WriteFile(filepath.Join(folder, name), s[name], 0o644); err != nil {
			return err
		}
	}
	edition, err := json.Marshal(map[string]any{"hash": hex.EncodeToString(hash.Sum(nil)), "files": kept})
	if err != nil {
		return err
	}
	// This comes last, since it tells browsers that the rest is new.
	return os.WriteFile(filepath.Join(folder, offlineFile), fmt.Appendf(nil, "const edition = %s;\n%s", edition, s[offlineFile]), 0o644)
}

// Size returns the bytes that a first visit takes from a server that compresses nothing.
func (s Site) Size() (size int) {
	for _, content := range s {
		size += len(content)
	}
	return size
}
