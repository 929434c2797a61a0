package page

import (
	"crypto/sha256"
	_ "embed" // for the template
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/page/api"
)

//go:embed export.html
var exportSource string

// WriteHTML writes the viewer and the recording as one file that works offline.
//
// The modules are the served page's own. Each becomes a data: URL, which has no
// folder to import from, so an import map gives them names instead.
func WriteHTML(w io.Writer, r *api.Recorder) error {
	recording, err := r.WithBoard()
	if err != nil {
		return err
	}
	imports := map[string]string{}
	importPattern := regexp.MustCompile(` from "\./(.*)"`)
	var style strings.Builder
	for names := []string{"base.css", "board.css", "viewer.css", "export.js"}; len(names) > 0; names = names[1:] {
		name := names[0]
		file, err := fs.ReadFile(embedded, "web/"+name)
		if err != nil {
			return err
		}
		if path.Ext(name) == ".css" {
			style.Write(file)
			continue
		}
		for _, match := range importPattern.FindAllStringSubmatch(string(file), -1) {
			if imports["whittle/"+match[1]] == "" {
				names = append(names, match[1])
			}
		}
		module := strings.ReplaceAll(string(file), ` from "./`, ` from "whittle/`)
		imports["whittle/"+name] = "data:text/javascript;charset=utf-8;base64," + base64.StdEncoding.EncodeToString([]byte(module))
	}
	importMap, err := json.Marshal(map[string]map[string]string{"imports": imports})
	if err != nil {
		return err
	}
	page, err := template.New("export").Parse(exportSource)
	if err != nil {
		return err
	}
	hash := sha256.Sum256(importMap)
	return page.Execute(w, struct {
		Name          string
		Recording     json.RawMessage
		Style         template.CSS
		ImportMap     template.HTML
		ImportMapHash string
		Start         template.URL
	}{
		r.Name(), recording, template.CSS(style.String()), template.HTML(`<script type="importmap">` + string(importMap) + `</script>`),
		base64.StdEncoding.EncodeToString(hash[:]), template.URL(imports["whittle/export.js"]),
	})
}
