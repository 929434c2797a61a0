package formats

import (
	"fmt"
	"strconv"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

var puzzLinkCell = scan.Pattern(`-[0-9a-f]{2}|.`)

// puzzLink reads a link such as "https://puzz.link/p?sudoku/9/9/k6h8...". It has a digit in hexadecimal,
// after "-" if it takes two places; "g" to "z" for 1 to 20 blanks; and "." for a cell with a
// question mark, which is a blank too.
func puzzLink(text string) (*rules.Puzzle, error) {
	size, body, err := scan.OpenPuzzLink(text, "sudoku", rules.MaxSize)
	if size == 0 {
		return nil, err
	}
	if scan.Root(size) == 0 && size != 6 {
		return nil, fmt.Errorf("puzz.link has no boxes for a Sudoku of size %d", size)
	}
	p := &rules.Puzzle{Size: size}
	for _, code := range puzzLinkCell().FindAllString(body, size*size+1) {
		digit, err := strconv.ParseInt(code, 16, 0)
		switch {
		case err == nil:
			p.Givens = append(p.Givens, int(max(digit, -digit)))
		case code == ".":
			p.Givens = append(p.Givens, 0)
		case code >= "g" && code <= "z":
			p.Givens = append(p.Givens, make([]int, code[0]-'f')...)
		default:
			return nil, fmt.Errorf("the link is damaged: %q is not a cell", code)
		}
	}
	return p, nil
}
