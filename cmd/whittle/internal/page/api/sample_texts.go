package api

import (
	"cmp"
	"io/fs"
	"strings"
)

// ModelTexts returns the page's typed samples by name, for the command to print.
func ModelTexts() map[string]string {
	texts := map[string]string{}
	paths, _ := fs.Glob(samples, "samples/model*.txt") // neither can fail on embedded files
	for _, path := range paths {
		text, _ := samples.ReadFile(path)
		name := strings.TrimPrefix(strings.TrimSuffix(strings.TrimPrefix(path, "samples/model"), ".txt"), "-")
		texts[cmp.Or(name, "australia")] = string(text)
	}
	return texts
}
