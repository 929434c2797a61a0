// Package problem is the command's one view of the ready-made problems. A verb
// sees only a [Kind], its [Puzzle] values and their [Model], so a new problem is
// one file here and one line in [Kinds].
package problem

import (
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/model"
	"github.com/whittle/whittle/problems/sudoku"
)

// Kinds lists the problems.
var Kinds = []*Kind{
	&nqueensKind,
	&queensKind,
	&sudokuKind,
	&coloringKind,
	&modelKind,
}

// A Kind is one of the problems.
type Kind struct {
	Name    string
	Aliases []string
	Summary string
	// Flags names the fields of [Settings] and [Recipe] that only some problems have.
	Flags []string
	// CheckRules refuses names that the problem does not know. It is set if Flags has "rules".
	CheckRules func(names []string) error
	// TellingRules says that the model's named constraints are many and small, so
	// that a conflict among them explains why there is no solution.
	TellingRules bool
	// Graphs says that the puzzles are graphs rather than grids, and Digits that a
	// grid's cells hold digits rather than queens.
	Graphs, Digits bool
	// Read streams the puzzles in r. An error stands for one bad puzzle, and is a
	// [*problems.ReadError] or an [*Error].
	Read func(r io.Reader, opts problems.ReadOptions, s Settings) iter.Seq2[Puzzle, error]
	// Restore is the inverse of [Puzzle.Board], for a board that the page has edited.
	// The board's clues lie on it, and the rest may be invalid.
	Restore func(name string, b *Board, s Settings) (Puzzle, error)
	// Typed, if set, reports whether an argument that names no file is itself input.
	Typed func(argument string) bool
	// Resembles, if set, reports whether text that cannot be read was plainly meant
	// as this problem.
	Resembles func(text []byte) bool
	// Sized, if set, makes the puzzle that a size alone describes.
	Sized func(size int, s Settings) (Puzzle, error)
	// NewGenerator is set if the puzzles can be generated. Those are [Tutored].
	NewGenerator func(r Recipe, s Settings) (Generator, error)
}

// Lookup finds a problem by its name, in any letter case.
func Lookup(name string) (*Kind, error) {
	for _, kind := range Kinds {
		for _, known := range append([]string{kind.Name}, kind.Aliases...) {
			if strings.EqualFold(name, known) {
				return kind, nil
			}
		}
	}
	return nil, fmt.Errorf("unknown problem %q: choose from %s", name, Names(nil))
}

// Names lists the problems that keep accepts, or all if it is nil.
func Names(keep func(*Kind) bool) string {
	var names []string
	for _, kind := range Kinds {
		if keep == nil || keep(kind) {
			names = append(names, kind.Name)
		}
	}
	return strings.Join(names, ", ")
}

// Settings change the rules of every puzzle read. The zero value changes nothing.
type Settings struct {
	Stars      int              // queens in each row, column and region
	Rules      []string         // of the whole grid, added to each puzzle's own
	Decoration bool             // the titles, prose and drawings of a file add no rule
	Colors     int              // 0 asks for the fewest
	Distinct   bool             // one solution stands for all that are the same up to symmetry
	Set        []model.Override // for the lets of a typed model
	Context    context.Context  // if set, ends the reading of a typed model, whose loops may take long
}

// settle tells a reader which rules the settings decide.
func (s Settings) settle(opts problems.ReadOptions) problems.ReadOptions {
	opts.Settled, opts.Decoration = s.Rules, s.Decoration
	if s.Stars != 0 {
		opts.Settled = append([]string{"stars"}, s.Rules...)
	}
	return opts
}

// A Puzzle is one valid instance of a problem. It never changes.
type Puzzle interface {
	Name() string
	// Model states the puzzle, or says why it is too large for the purpose.
	Model(p Purpose) (*Model, error)
	// Board describes the puzzle for drawing.
	Board() *Board
	// Facts lists what an answer puts on the board.
	Facts(a Answer) []Fact
	AppendAnswer(dst []byte, a Answer, form Form) []byte
	// ParsePlace reads a move as --place takes it, such as "1,3" or "1,3=5".
	ParsePlace(text string) (Fact, error)
	// AppendIdentity appends bytes that tell the puzzle, rules included but not its
	// name, from every other. Checkpoints and shards hash them, so they never change.
	AppendIdentity(dst []byte) []byte
}

// An Answer is a solution in a form that only its [Puzzle] need understand.
type Answer = []int

// A Fact says what a cell holds or, with Not, does not hold.
type Fact struct {
	Cell  int // row*Size + column, a vertex or a variable; from 0
	Value int // a digit, a colour or a variable's value; 0 for a queen
	Not   bool
}

// A Purpose chooses among a problem's models. The zero value is for the default
// search, with every solution kept.
type Purpose struct {
	// Textbook asks for the model that textbook algorithms and traces use.
	Textbook bool
	// Local says that local search will run, which takes far larger puzzles.
	Local bool
	// Any says that any one solution will do, so symmetry may be broken.
	Any bool
	// Best asks for a model with the puzzle's objective, if one can have it.
	Best bool
}

// A Model states a puzzle's rules. Its clues are assumptions.
type Model struct {
	CSP    *csp.Model
	Words  Words
	Answer func(s csp.Solution) Answer
	// Locate tells what x = value means on the board, if anything. x may be a view.
	Locate func(x csp.Var, value int) (f Fact, ok bool)

	holds func(cell, value int) csp.Literal
	clues func(p Puzzle) []csp.Literal // nil if the problem has none
	fits  func(p Puzzle) bool          // nil if a model is never used again
}

// Fits reports whether the model, and any solver made from it, serves p too.
// It may be false even of the model's own puzzle.
func (m *Model) Fits(p Puzzle) bool { return m.fits != nil && m.fits(p) }

// Assumptions returns the clues of the model's own puzzle, or of one that fits, and then the moves.
func (m *Model) Assumptions(p Puzzle, moves ...Fact) (literals []csp.Literal) {
	if m.clues != nil {
		literals = m.clues(p)
	}
	for _, move := range moves {
		literals = append(literals, m.Literal(move))
	}
	return literals
}

// Literal states a fact that is on the board.
func (m *Model) Literal(f Fact) csp.Literal {
	if f.Not {
		return m.holds(f.Cell, f.Value).Not()
	}
	return m.holds(f.Cell, f.Value)
}

// locating turns a problem's own Locate into a [Model]'s.
func locating(locate func(csp.Var, int) (cell, value int, ok bool)) func(csp.Var, int) (Fact, bool) {
	return func(x csp.Var, value int) (Fact, bool) {
		cell, value, ok := locate(x, value)
		return Fact{Cell: cell, Value: value}, ok
	}
}

// Optimising is a Puzzle that may ask for the least or the most of something.
type Optimising interface {
	Puzzle
	// HasGoal is false if any solution is as good as another. With a goal, a model
	// that has no objective states the puzzle under a bound that is sure to be met.
	HasGoal() bool
	// Objective returns an answer's value, and a phrase such as "3 colours".
	Objective(a Answer) (value int64, phrase string)
	// Within returns the puzzle, without a goal, of finding an answer as good as bound.
	Within(bound int64) Puzzle
	// Beyond is Within for a better answer. It returns nil if plainly there is none.
	Beyond(value int64) Puzzle
}

// GoalOf returns p as a puzzle with a goal, or nil if it has none.
func GoalOf(p Puzzle) Optimising {
	if o, ok := p.(Optimising); ok && o.HasGoal() {
		return o
	}
	return nil
}

// Tutored is a Puzzle that people solve by hand: it has hints and a grade.
type Tutored interface {
	Hinted
	Rate(ctx context.Context) (deduce.Rating, error)
	// Units returns the groups of cells that hold a digit at most once, or a set
	// number of queens.
	Units() []problems.Unit
	// Write, Line and MarshalJSON give the puzzle in forms that read back in.
	Write(w io.Writer) error
	Line() string
	MarshalJSON() ([]byte, error)
}

// Crossed is a Tutored whose hints take as read that a move rules out other cells.
type Crossed interface {
	RuledOut(played []Fact) (cells []int)
}

// Linked is a Puzzle that can be written as a link to a site where it is played.
type Linked interface {
	Link() (string, error)
}

// A Variant is a Puzzle that may have clues other than facts, such as lines and dots.
type Variant interface {
	Puzzle
	IsVariant() bool
	// Clash tells why there is no solution after the moves.
	Clash(ctx context.Context, moves []Fact) (Clash, error)
}

// VariantOf returns p as a puzzle with such clues, or nil if it has none.
func VariantOf(p Puzzle) Variant {
	if v, ok := p.(Variant); ok && v.IsVariant() {
		return v
	}
	return nil
}

// A Clash is some clues that cannot all hold.
type Clash struct {
	Names   []string // of them all
	Facts   []Fact
	Cells   []int // of those that are not facts
	Minimal bool
}

// A Hinted puzzle can be explained step by step.
type Hinted interface {
	Puzzle
	// Hints yields the steps to the solution, after any game so far that the
	// puzzle came with and then the moves in played.
	Hints(ctx context.Context, played []Fact) iter.Seq2[deduce.Step, error]
}

// A Recipe says what puzzles to generate.
type Recipe struct {
	Size           int // 0 for the usual one
	Grade          deduce.Grade
	Seed           int64
	Jigsaw, Killer bool
	Clues          []string // the rules whose lines and dots are placed
	Layout         Puzzle   // if set, the clues to add givens to
	Symmetry       sudoku.Symmetry
	Blanks         int // cells in no region
}

// A Generator makes puzzle number i of a [Recipe], which name then names. It
// serves one goroutine at a time.
type Generator func(ctx context.Context, i int, name func(deduce.Grade) string) (Tutored, deduce.Grade, error)

// adapt turns a problem's own reader into a [Kind]'s. wrap applies the settings,
// and may find that they do not suit an instance.
func adapt[T any](instances iter.Seq2[*T, error], wrap func(*T) (Puzzle, error)) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		for instance, err := range instances {
			var p Puzzle
			if err == nil {
				p, err = wrap(instance)
			}
			if !yield(p, err) {
				return
			}
		}
	}
}

// An Error says that a puzzle was read, but cannot be used as asked.
type Error struct {
	Name string
	Err  error
}

func (e *Error) Error() string { return e.Name + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }
