package scan

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression when it is first wanted. Most runs want
// none, and compiling them all would take longer than solving a puzzle.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
