package nqueens_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/nqueens"
)

var reader = readtest.Reader[nqueens.Board](nqueens.Read)

func show(b *nqueens.Board) string { return fmt.Sprint(b.Size, b.Placed, b.Blocked) }

func readCases() []readtest.Case {
	const (
		rows  = ".Q..\n....\nx...\n....\n"
		board = "4 [row 1, column 2] [row 3, column 1]"
	)
	var cases []readtest.Case
	add := func(name, text string, want ...string) {
		cases = append(cases, readtest.Case{Name: name, Text: text, Want: want})
	}
	for name, text := range map[string]string{
		"rows":        rows,
		"other case":  "Board 4, hard\r\n.q..\r\n....\r\nX...\r\n....",
		"framed":      "+---------+\n| - ♛ - - |\n| - - - - |\n| x - - - |\n| - - - - |\n+---------+",
		"spreadsheet": "\tQ\t\t\n\t\t\t\nx\t\t\t\n\t\t\t\n",
		"one line":    ".Q..,....,x...,....",
		"remark":      ".Q..,....,x...,.... from Ann",
		"remarks":     ".Q.. first\n.... second\nx... third\n.... last",
		"Python":      "board = [\n'.Q..', # top\n'....',\n'x...',\n'....',\n]",
		"JSON rows":   `[".Q..","....","x...","...."]`,
		"JSON lists":  `{"size":4,"placed":[[1,2]],"blocked":[[3,1]]}`,
	} {
		add(name, text, board)
	}
	add("0 and 1", "1000\n0000\n0000\n0000", "4 [row 1, column 1] []")
	add("chessboard", "4 . Q . .\n3 . . . .\n2 x . . .\n1 . . . .\n  a b c d", "note f:1: skipped the coordinates", board)
	add("sizes", "8\n1000000\n", "8 [] []", "1000000 [] []")
	add("size on top", "4\n"+rows, `note f:1: skipped "4"`, board)
	add("one square", "Q", "1 [row 1, column 1] []")
	add("titled square", rows+"# One\nQ", board, "1 [row 1, column 1] []")
	add("stray mark", "Love from Ann\n\nx\n", `note f:3: skipped "x"`, "error f:1: no N-Queens board found")
	add("NumPy", "[[0. 1. 0. 0.]\n [0. 0. 0. 0.]\n [0. 0. 0. 0.]\n [0. 0. 0. 0.]]", "4 [row 1, column 2] []")
	add("empty", "", "error f:1: no N-Queens board found")
	add("bad sizes", "0\n-3\n10000001\n99999999999999999999\n5", "error f:1: size 0 is outside", "error f:2: size -3 is outside",
		"error f:3: size 10000001 is outside", "error f:4: size 99999999999999999999 is outside", "5 [] []")
	add("short row", ".Q..\n...\n....\n....\n\n"+rows, "error f:2: row 2 has 3 cells, not 4", board)
	add("stray", ".Q..\n..k.\n....\n....", `error f:2: row 2, column 3 holds "k"`)
	add("off the board", `{"size":4,"placed":[[0,1]]}`, "error f:1: row 0, column 1 is off a board of size 4")
	add("too wide", strings.Repeat(".", 2001), "error f:1: a row of 2001 cells is past the size limit")
	return cases
}

func TestRead(t *testing.T) { reader.Check(t, show, readCases()) }

func FuzzRead(f *testing.F) { reader.Fuzz(f, nqueens.Write, readCases()) }

func TestBoardsReadBack(t *testing.T) {
	corner := []nqueens.Square{{Row: 0, Col: 0}}
	for _, b := range []*nqueens.Board{
		{Name: "free", Size: 1},
		{Name: "two", Size: 2, Placed: corner},
		{Name: "both", Size: 5, Placed: corner, Blocked: corner},
		{Name: "huge", Size: nqueens.MaxSize, Blocked: corner},
	} {
		var text strings.Builder
		require.NoError(t, nqueens.Write(&text, b))
		require.Equal(t, b, reader.One(t, text.String()))
		data, err := json.Marshal(b)
		require.NoError(t, err)
		var back nqueens.Board
		require.NoError(t, json.Unmarshal(data, &back))
		require.Equal(t, b, &back)
	}
}
