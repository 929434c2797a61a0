package minizinc

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/whittle/whittle/problems/flatzinc"
)

// libraryFolder is the solver library's name, beside the configuration.
const libraryFolder = "whittle-mznlib"

// configuration is a .msc file. It has no inputType, which MiniZinc 2.6 refuses.
type configuration struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Version     string   `json:"version"`
	Executable  []string `json:"executable"`
	Library     string   `json:"mznlib"`
	Tags        []string `json:"tags"`
	Flags       []string `json:"stdFlags"`
}

// Install writes the solver library and a configuration that runs program, and
// returns the configuration's path. An empty dir means the user's solver folder.
func Install(dir, program, version string) (path string, err error) {
	if dir == "" {
		if dir, err = userSolvers(); err != nil {
			return "", err
		}
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	if err := writeLibrary(filepath.Join(dir, libraryFolder)); err != nil {
		return "", err
	}
	if version, _ = strings.CutPrefix(version, "v"); strings.HasPrefix(version, "(") {
		version = "0.0.0" // not a release
	}
	text, err := json.MarshalIndent(configuration{
		ID:          "com.github.whittle.whittle",
		Name:        "Whittle",
		Description: "A constraint solver with clause learning, in pure Go",
		Version:     version,
		Executable:  []string{program, "fzn"},
		Library:     libraryFolder,
		Tags:        []string{"cp", "lcg", "int", "restart"},
		Flags:       []string{"-a", "-n", "-i", "-f", "-s", "-v", "-p", "-r", "-t"},
	}, "", "  ")
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, "whittle.msc")
	return path, os.WriteFile(path, append(text, '\n'), 0o666)
}

func userSolvers() (string, error) {
	if runtime.GOOS == "windows" {
		appData, err := os.UserConfigDir()
		return filepath.Join(appData, "MiniZinc", "solvers"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".minizinc", "solvers"), err
}

// writeLibrary replaces the .mzn files in dir, since one left from another version would still take effect.
func writeLibrary(dir string) error {
	old, err := fs.Glob(os.DirFS(dir), "*.mzn")
	if err != nil {
		return err
	}
	for _, name := range old {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return os.CopyFS(dir, flatzinc.Library())
}
