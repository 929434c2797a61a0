package formats

// A game ID of Solo, in Simon Tatham's puzzle collection, is "PARAMETERS:GIVENS".
// A jigsaw adds ",WALLS", and a killer ",WALLS,SUMS".

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

var (
	tathamID   = scan.Pattern(`^(\S*solo\.html#)?(\d\d?)(?:x(\d\d?)|j)([a-z\d]*)([:#])([a-z\d_,]+)$`)
	tathamCell = scan.Pattern(`\d{1,4}|[a-z]`)
)

// tatham reads an ID such as "3x3:e6b8_7...", or the web version's link to one.
func tatham(text string) (*rules.Puzzle, error) {
	text = strings.Trim(text, " \t,;\"")
	if !strings.ContainsAny(text, ":#") || !strings.ContainsAny(text, "xj") {
		return nil, nil
	}
	text, _ = url.PathUnescape(scan.Clean(text)) // empty if it is no link or ID
	parts := tathamID().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return nil, nil
	}
	isLink, isSeed, body := parts[1] != "", parts[5] == "#", parts[6]
	p, err := tathamPuzzle(parts[2], parts[3], parts[4], body)
	if isSeed {
		err = errors.New(`this is a random seed, from which only Solo can make the puzzle; copy the game ID, which has ":"`)
	}
	// "9x9:easy" is a title, and "9x9:" may stand before a puzzle on one line.
	isOther := len(body) < 12 || isLongGrid(body) || isSmallGrid(body)
	if err != nil && !isLink && isOther {
		return nil, nil
	}
	return p, err
}

// tathamPuzzle takes a box's height and width, or a jigsaw's size and no width.
// Of the flags, those for symmetry and difficulty do not change the rules.
func tathamPuzzle(first, second, flags, body string) (*rules.Puzzle, error) {
	height, _ := strconv.Atoi(first)
	width, _ := strconv.Atoi(second)
	p := &rules.Puzzle{Size: height * max(width, 1)}
	if err := grid.CheckSize(p.Size, rules.MinSize, rules.MaxSize); err != nil {
		return nil, err
	}
	jigsaw, killer := width <= 1 || strings.Contains(flags, "j"), strings.Contains(flags, "k")
	if strings.Contains(flags, "x") {
		p.Add(rules.Clue{Rule: "diagonal"})
	}
	parts := tathamParts{size: p.Size, rest: body}
	p.Givens = parts.numbers()
	if jigsaw {
		p.Regions, _ = parts.rooms()
	} else if height != rules.SquarestDivisor(p.Size) {
		p.BoxRows = height
	}
	if killer {
		cageOf, count := parts.rooms()
		sums, cells := make([]int, count), make([][]int, count)
		for cell, sum := range parts.numbers() {
			cage := cageOf[cell]
			sums[cage], cells[cage] = max(sums[cage], sum), append(cells[cage], cell)
		}
		for cage, sum := range sums {
			p.Add(rules.Cage(sum, cells[cage]))
		}
	}
	if parts.damaged || parts.rest != "" {
		return nil, fmt.Errorf("the game ID is damaged: it does not fit a grid of size %d", p.Size)
	}
	return p, nil
}

// tathamParts reads the parts between commas in turn. A damaged part gives a grid of zeros.
type tathamParts struct {
	size    int
	rest    string
	damaged bool
}

func (t *tathamParts) next() (part string) {
	part, t.rest, _ = strings.Cut(t.rest, ",")
	return part
}

// numbers reads a number for each cell, where "a" to "z" are 1 to 26 blanks.
func (t *tathamParts) numbers() []int {
	var numbers []int
	cells := t.size * t.size
	for _, code := range tathamCell().FindAllString(t.next(), cells+1) {
		if number, err := strconv.Atoi(code); err == nil {
			numbers = append(numbers, number)
		} else {
			numbers = append(numbers, make([]int, code[0]-'a'+1)...)
		}
	}
	if len(numbers) != cells {
		t.damaged = true
		return make([]int, cells)
	}
	return numbers
}

// rooms reads the places between columns, row by row, and then those between rows, column
// by column. "_" and "a" to "y" are 0 to 25 gaps and then a wall, and "z" is 25 gaps alone.
// One more wall ends the list.
func (t *tathamParts) rooms() (roomOf []int, count int) {
	var walls []bool
	half := t.size * (t.size - 1)
	for _, code := range t.next() {
		gaps := strings.IndexRune("_abcdefghijklmnopqrstuvwxyz", code)
		if gaps < 0 || len(walls) > 2*half {
			walls = nil
			break
		}
		walls = append(walls, make([]bool, min(gaps, 25))...)
		if code != 'z' {
			walls = append(walls, true)
		}
	}
	if len(walls) != 2*half+1 {
		t.damaged, walls = true, make([]bool, 2*half)
	}
	return scan.Rooms(t.size, func(cell, next int) bool {
		row, col := cell/t.size, cell%t.size
		if next == cell+1 {
			return walls[row*(t.size-1)+col]
		}
		return walls[half+col*(t.size-1)+row]
	})
}
