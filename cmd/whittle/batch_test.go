package main

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/verb"
	"github.com/whittle/whittle/internal/base/need"
)

type verdictRecord struct {
	Name, Status, Grade string
	Count               int
	Complete            bool
}

func TestWorkersChangeNothing(t *testing.T) {
	puzzles := outputOf(t, verb.ExitAnswered, "", "generate sudoku --size 6 --count 200 --seed 5 --format line --workers 1")
	assert.Equal(t, puzzles, outputOf(t, verb.ExitAnswered, "", "generate sudoku --size 6 --count 200 --seed 5 --format line --workers 7"))
	assert.NotContains(t, puzzles, outputOf(t, verb.ExitAnswered, "", "generate sudoku --size 6 --seed 6 --format line"))

	input := puzzles + "\n1234\n12\n\n" + strings.ReplaceAll(puzzles, "6", ".")
	want := outputOf(t, verb.ExitBad, input, "count sudoku --format json --workers 1")
	assert.Len(t, decodeLines[verdictRecord](t, want), 401)
	assert.Equal(t, want, outputOf(t, verb.ExitBad, input, "count sudoku --format json --workers 7"))
}

func TestGeneratedPuzzlesReadBack(t *testing.T) {
	for _, recipe := range []string{
		"sudoku --difficulty medium --symmetry rotate180",
		"sudoku --size 6 --killer --difficulty easy",
		"sudoku --size 6 --jigsaw --rules diagonal --difficulty easy",
		"sudoku --size 12 --difficulty easy",
		"queens --size 6 --difficulty medium",
		"queens --size 8 --stars 2",
	} {
		kind := strings.Fields(recipe)[0]
		made := outputOf(t, verb.ExitAnswered, "", "generate --count 2 --format json "+recipe)
		ratings := outputOf(t, verb.ExitAnswered, made, "rate --format line "+kind)
		for i, record := range decodeLines[verdictRecord](t, made) {
			assert.Equal(t, record.Grade, strings.Fields(ratings)[i], recipe)
		}
		// The steps by each technique tell a puzzle from its solution, and from the puzzle less a rule.
		work := func(puzzles string) (steps []string) {
			for line := range strings.Lines(outputOf(t, verb.ExitAnswered, puzzles, "rate --format csv "+kind)) {
				steps = append(steps, line[strings.Index(line, ",solved,")+1:])
			}
			return steps
		}
		for _, format := range []string{"text", "line"} {
			assert.Equal(t, work(made), work(outputOf(t, verb.ExitAnswered, "", "generate --count 2 "+recipe, "--format", format)), "%s as %s", recipe, format)
		}
	}
}

func TestLargeBoardsAreListsOfColumns(t *testing.T) {
	for _, commandLine := range []string{"solve nqueens 101", "solve nqueens 3000 --algorithm min-conflicts"} {
		columns := decodeLines[struct{ Solutions [][]int }](t, outputOf(t, verb.ExitAnswered, "", commandLine, "--format", "json"))[0].Solutions[0]
		require.Equal(t, strings.Fields(commandLine)[2], strconv.Itoa(len(columns)))
		taken := map[[2]int]bool{}
		for row, column := range columns {
			require.True(t, column >= 1 && column <= len(columns))
			for direction := -1; direction <= 1; direction++ {
				taken[[2]int{direction, column + direction*row}] = true
			}
		}
		assert.Len(t, taken, 3*len(columns))
	}
}

func TestTitlesStayText(t *testing.T) {
	const title = `=1+1 </text><script>"&amp;\N` + "\x1b[2J\x01"
	const shown = `=1+1 </text><script>"&amp;\N` + "\ufffd[2J\ufffd"
	board := "# " + title + "\nBABB\nBBBB\nCCCC\nDDDD\n"

	assert.Equal(t, title, decodeLines[verdictRecord](t, outputOf(t, verb.ExitAnswered, board, "solve queens --format json"))[0].Name)
	for _, name := range []string{"solve", "count", "check", "rate", "hint", "trace", "compare"} {
		assert.Contains(t, outputOf(t, verb.ExitAnswered, board, name+" queens"), shown, name)
	}
	rows, err := csv.NewReader(strings.NewReader(outputOf(t, verb.ExitAnswered, board, "check queens --format csv"))).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, "'"+shown, rows[1][0])
	assert.Contains(t, outputOf(t, verb.ExitAnswered, board, "trace queens --format dot"), `"=1+1 </text><script>\"&amp;amp;\\N`)

	for _, name := range []string{"solve", "hint", "compare"} {
		decoder := xml.NewDecoder(strings.NewReader(outputOf(t, verb.ExitAnswered, board, name+" queens --format svg")))
		var text strings.Builder
		for token, err := decoder.Token(); !errors.Is(err, io.EOF); token, err = decoder.Token() {
			require.NoError(t, err, name)
			if data, ok := token.(xml.CharData); ok {
				text.Write(data)
			}
		}
		assert.Contains(t, text.String(), shown, name)
	}
}

func TestASheetHasALimit(t *testing.T) {
	svg := outputOf(t, verb.ExitStopped, strings.Repeat("1\n\n", 1100), "solve nqueens --format svg")
	assert.Equal(t, 1000, strings.Count(svg, "<title>"))
	assert.True(t, strings.HasSuffix(svg, "</svg>\n"))
}

// The test writes a puzzle only once it has the last one's answer, and ends by
// interrupting a command that is waiting for input.
func TestAnswersDoNotWaitForMoreInput(t *testing.T) {
	for _, workers := range []string{"1", "4"} {
		stdin, puzzles, err := os.Pipe()
		require.NoError(t, err)
		answers, stdout := io.Pipe()
		ctx, interrupt := context.WithCancel(t.Context())
		ended := make(chan verb.ExitStatus)
		go func() {
			_, status := execute(ctx, stdin, stdout, "count", "nqueens", "--format", "line", "--workers", workers)
			ended <- status
		}()
		lines := bufio.NewScanner(answers)
		for _, turn := range [][2]string{{"4", "2"}, {"5 6", "10 4"}, {"7", "40"}} {
			_, err := puzzles.WriteString(strings.ReplaceAll(turn[0]+" ", " ", "\n\n"))
			require.NoError(t, err)
			for want := range strings.FieldsSeq(turn[1]) {
				require.True(t, lines.Scan())
				assert.Equal(t, want, lines.Text())
			}
		}
		interrupt()
		assert.Equal(t, verb.ExitStopped, <-ended)
		require.NoError(t, errors.Join(puzzles.Close(), stdin.Close()))
	}
}

func TestPublishedCounts(t *testing.T) {
	for _, set := range []string{"sudoku/counted", "queens/community"} {
		answers, err := os.ReadFile(need.Data(t, set+".answers"))
		require.NoError(t, err)
		kind, _, _ := strings.Cut(set, "/")
		counts := outputOf(t, verb.ExitAnswered, "", "count --format line "+kind, need.Data(t, set+".txt"))
		var want []string
		for line := range strings.Lines(string(answers)) {
			fields := strings.Fields(line)
			want = append(want, fields[len(fields)-1])
		}
		assert.Equal(t, want, strings.Fields(counts), set)
	}
}
