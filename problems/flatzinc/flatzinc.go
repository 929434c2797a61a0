// Package flatzinc reads FlatZinc, the language that MiniZinc compiles models
// to, into an ordinary [csp.Model], and [Write] writes any model as FlatZinc.
//
// [Read] gives a [Problem]. Search its Model with its Options, which follow the
// file's annotations, and print each solution with [Problem.Format]. The file
// may use the integer and Boolean builtins and the predicates of [Library].
// Float variables are refused, and the library turns set variables into Booleans.
package flatzinc

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
	"github.com/whittle/whittle/search"
)

// maxBytes limits the size of a file.
const maxBytes = 1 << 30

// A Problem is a FlatZinc file, ready to be solved.
type Problem struct {
	// Model has the file's constraints and objective. An objective beyond ±[csp.MaxValue]
	// may lack values that are worse than any assignment of the other variables needs.
	Model *csp.Model
	// Options follow the search, restart and warm-start annotations.
	Options search.Options
	// Clipped names the variables that might exceed ±[csp.MaxValue] and were cut
	// to that range. If there are any, the file may have solutions, or better
	// ones, that Model lacks; see [Problem.Doubt].
	Clipped []string
	// Objective names the variable to optimise, if there is one. The model has a
	// sum in its place if its values are too large for a variable.
	Objective string
	// Warnings name the solve item's annotations that were ignored.
	Warnings []string

	outputs     []csp.Var // those that the layout reads
	layout      []printed
	objective   sum
	clipped     []int32
	clippedFile *syntax.File // kept only if a variable was cut
}

var errTooLarge = fmt.Errorf("the file is larger than %d bytes", maxBytes)

// Read reads a file of at most 1 GiB, in time and memory linear in its size. An
// error in the file begins with its line.
func Read(r io.Reader) (*Problem, error) {
	var source strings.Builder
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
			return nil, errTooLarge
		} else if err == nil {
			source.Grow(int(max(info.Size(), 0)))
		}
	}
	if _, err := io.Copy(&source, io.LimitReader(r, maxBytes+1)); err != nil {
		return nil, err
	}
	if source.Len() > maxBytes {
		return nil, errTooLarge
	}
	file, err := syntax.Parse(source.String())
	if err != nil {
		return nil, err
	}
	p, wide, err := translate(file, true)
	if err != nil && wide { // the sums are too large or too long, so cut the variables instead
		p, _, err = translate(file, false)
	}
	return p, err
}

// translate also reports whether it made a variable wide.
func translate(file *syntax.File, widen bool) (p *Problem, wide bool, err error) {
	rules, err := decode(file)
	if err != nil {
		return nil, false, err
	}
	p = &Problem{Model: csp.NewModel()}
	bounds := inferBounds(file.Vars, rules)
	if bounds.empty {
		p.Model.Add(csp.Clause())
		return p, false, nil
	}
	if sign := map[syntax.Goal]float64{syntax.Minimize: 1, syntax.Maximize: -1}[file.Goal]; sign != 0 && isUnbroken(file, file.Objective) {
		bounds.capObjective(termOf(file.Objective), sign, rules)
	}
	var w widening
	if widen {
		w = findWide(bounds.bounds, rules)
	}
	domains, solvable := bounds.domains(file.Vars), true
	for id, a := range bounds.bounds {
		if w.isWide(term{id: int32(id)}) {
			continue
		}
		solvable = solvable && domains[id].Size() > 0
		if !a.fits() {
			p.Clipped, p.clipped, p.clippedFile = append(p.Clipped, file.Vars[id].Name), append(p.clipped, int32(id)), file
		}
	}
	if !solvable {
		p.Model.Add(csp.Clause())
		return p, false, nil
	}
	own := ownVars(file)
	known := determined(own, rules)
	b, err := build(file, domains, rules, w)
	if err == nil {
		b.hideIntroduced(own, known)
		err = p.finish(b)
	}
	if err != nil {
		return nil, len(w.definitions) > 0, err
	}
	return p, len(w.definitions) > 0, nil
}

// isUnbroken reports whether e is a variable whose domain has no gaps.
func isUnbroken(file *syntax.File, e syntax.Expr) bool {
	return e.Kind == syntax.Var && len(file.Vars[e.N].Domain) == 1
}

// finish takes the builder's model, and adds the outputs and the solve item.
func (p *Problem) finish(b *builder) error {
	p.Model = b.model
	for _, out := range b.file.Outputs {
		p.addOutput(b, out)
		if b.failure() != nil {
			return &syntax.Error{Line: out.Line, Cause: b.failure().Error()}
		}
	}
	if b.file.Goal != syntax.Satisfy {
		p.aim(b, termOf(b.file.Objective), b.file.Goal == syntax.Maximize)
	}
	p.Options, p.Warnings = searchOptions(b)
	if b.failure() != nil {
		return &syntax.Error{Line: b.file.SolveLine, Cause: b.failure().Error()}
	}
	return nil
}

func (p *Problem) aim(b *builder, objective term, maximize bool) {
	p.objective, p.Objective = b.sumOf(objective), fmt.Sprint(objective.offset)
	if !objective.isConstant() {
		p.Objective = b.file.Vars[objective.id].Name
	}
	byVariable, bySum := p.Model.Minimize, p.Model.MinimizeSum
	if maximize {
		byVariable, bySum = p.Model.Maximize, p.Model.MaximizeSum
	}
	if b.isWide(objective) || !inRange(objective.offset) {
		bySum(p.objective.expr().Plus(p.objective.k, p.Model.Const(1)))
	} else {
		byVariable(b.variable(objective))
	}
}

// Score returns the value of the objective in a solution.
func (p *Problem) Score(solution csp.Solution) int64 { return p.objective.in(solution) }

//go:embed mznlib/*.mzn
var library embed.FS

// Library returns the MiniZinc solver library: the .mzn files that make the
// compiler keep whole the global constraints that Whittle propagates.
func Library() fs.FS {
	files, _ := fs.Sub(library, "mznlib") // fails only on an invalid name
	return files
}
