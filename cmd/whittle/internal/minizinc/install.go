package minizinc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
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
// It deletes nothing, and tells log of each file that it sets aside or that is not its own.
func Install(dir, program, version string, log io.Writer) (path string, err error) {
	if dir == "" {
		if dir, err = userSolvers(); err != nil {
			return "", err
		}
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	if err := writeLibrary(filepath.Join(dir, libraryFolder), log); err != nil {
		return "", err
	}
	if version, _ = strings.CutPrefix(version, "v"); strings.HasPrefix(version, "(") {
		version = "0.0.0" // not a release
	}
	config := configuration{
		ID:          "com.github.whittle.whittle",
		Name:        "Whittle",
		Description: "A constraint solver with clause learning, in pure Go",
		Version:     version,
		Executable:  []string{program, "fzn"},
		Library:     libraryFolder,
		Tags:        []string{"cp", "lcg", "int", "restart"},
		Flags:       []string{"-a", "-n", "-i", "-f", "-s", "-v", "-p", "-r", "-t"},
	}
	path = filepath.Join(dir, "whittle.msc")
	return path, replace(path, config.text(), config.differsOnlyInProgram, log)
}

func (c configuration) text() []byte {
	text, _ := json.MarshalIndent(c, "", "  ") // it has only strings
	return append(text, '\n')
}

func (c configuration) differsOnlyInProgram(text []byte) bool {
	var other configuration
	if json.Unmarshal(text, &other) != nil || len(other.Executable) == 0 {
		return false
	}
	c.Version, c.Executable = other.Version, []string{other.Executable[0], "fzn"}
	return bytes.Equal(c.text(), text)
}

func userSolvers() (string, error) {
	if runtime.GOOS == "windows" {
		appData, err := os.UserConfigDir()
		return filepath.Join(appData, "MiniZinc", "solvers"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".minizinc", "solvers"), err
}

func writeLibrary(dir string, log io.Writer) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	library := flatzinc.Library()
	names, _ := fs.Glob(library, "*.mzn") // the pattern is valid
	for _, name := range names {
		text, err := fs.ReadFile(library, name)
		if err == nil {
			err = replace(filepath.Join(dir, name), text, func(old []byte) bool { return bytes.Equal(old, text) }, log)
		}
		if err != nil {
			return err
		}
	}
	present, _ := fs.Glob(os.DirFS(dir), "*.mzn")
	for _, name := range present {
		if !slices.Contains(names, name) {
			fmt.Fprintf(log, "whittle: kept %s, which is not Whittle's: MiniZinc will take it as part of the library\n", filepath.Join(dir, name))
		}
	}
	return nil
}

// replace writes a file. One that is there already, and that the user may have changed, is renamed first.
func replace(path string, text []byte, isOurs func(old []byte) bool, log io.Writer) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err == nil && !isOurs(old) {
		aside := unusedName(path + ".old")
		if err := os.Rename(path, aside); err != nil {
			return err
		}
		fmt.Fprintf(log, "whittle: %s had other contents, which are now in %s\n", path, filepath.Base(aside))
	}
	return os.WriteFile(path, text, 0o666)
}

func unusedName(stem string) string {
	for n := 1; ; n++ {
		if _, err := os.Lstat(stem + strconv.Itoa(n)); err != nil {
			return stem + strconv.Itoa(n)
		}
	}
}
