package scan

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

var puzzLink = Pattern(`^\S+/p(?:\.html)?\?(?:\w+=\w+&)*(\w+?)(?:_edit|_play)?(/[^\s"&#,;]*)`)

// OpenPuzzLink reads a line that starts with a link to puzz.link, or to another site that runs pzprjs:
// ".../p?KIND/COLUMNS/ROWS/BODY". That must be a square puzzle of the given kind, with its usual rules.
// For any other line the size is 0, and there is no error.
func OpenPuzzLink(text, kind string, maxSize int) (size int, body string, err error) {
	if !strings.Contains(text, "/p") {
		return 0, "", nil
	}
	text = strings.TrimSpace(text)
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	parts := puzzLink().FindStringSubmatch(text)
	if parts == nil {
		return 0, "", nil
	}
	columns, rest, _ := strings.Cut(strings.Trim(parts[2], "/"), "/")
	rows, body, _ := strings.Cut(rest, "/")
	size, err = strconv.Atoi(columns)
	switch {
	case parts[1] != kind:
		return 0, "", fmt.Errorf("the link is to a puzzle of the kind %.40q, not %q", parts[1], kind)
	case err != nil:
		return 0, "", fmt.Errorf("the link has %.40q before its size; variants are not read from such links", columns)
	case rows != columns || size < 1 || size > maxSize:
		return 0, "", fmt.Errorf("the link's grid is %.9s×%.9s, not a square of at most %d", columns, rows, maxSize)
	}
	return size, body, nil
}
