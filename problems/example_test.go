package problems_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/sudoku"
)

// A bad puzzle is reported with its line, and the rest of the file is still read.
func Example() {
	const file = `# Monday
1...
..2.
.3.3.
...4

# Tuesday
1...
..2.
.3..
...4
`
	for p, err := range sudoku.Read(strings.NewReader(file), problems.ReadOptions{File: "week.txt"}) {
		if bad, ok := errors.AsType[*problems.ReadError](err); ok {
			fmt.Println(bad.Name, "is unreadable:", bad)
			continue
		}
		fmt.Println(p.Name, "has size", p.Size)
	}
	// Output:
	// Monday is unreadable: week.txt:4: row 3 has 5 cells, not 4
	// Tuesday has size 4
}
