package flatzinc

import (
	"fmt"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
)

// Doubt returns nil if what a finished search proved of the Model also holds of
// the file. Otherwise it names a variable that was cut to the solver's range, and
// says why. Pass the search's last solution, or the zero Solution if it found none:
// an optimum stands if any better solution would have to lie within the range.
func (p *Problem) Doubt(last csp.Solution) error {
	file := p.clippedFile
	if file == nil {
		return nil
	}
	rules, err := decode(file)
	if err != nil {
		return err
	}
	if p.Objective != "" && last.Value(p.Model.Vars()[0]) != csp.NoValue {
		best := p.Score(last)
		better := syntax.Range{Lo: math.MinInt64, Hi: best - 1}
		if file.Goal == syntax.Maximize {
			better = syntax.Range{Lo: best + 1, Hi: math.MaxInt64}
		}
		rules = append(rules, rule{form: member, control: always, terms: []term{termOf(file.Objective)}, set: []syntax.Range{better}})
	}
	b := inferBounds(file.Vars, rules)
	cut := slices.DeleteFunc(slices.Clone(p.clipped), func(id int32) bool { return b.empty || b.bounds[id].fits() })
	if len(cut) == 0 {
		return nil
	}
	why := b.bounds[cut[0]].excess()
	if len(cut) > 1 {
		why += fmt.Sprintf(" (and %d more may lie out of range)", len(cut)-1)
	}
	return fmt.Errorf("%.80s %s, but the search covered only ±%d", file.Vars[cut[0]].Name, why, csp.MaxValue)
}

// excess says how an interval leaves the solver's range.
func (a interval) excess() string {
	switch {
	case math.IsInf(a.hi, 1):
		return "has no known upper bound"
	case a.hi > csp.MaxValue:
		return fmt.Sprintf("may be as large as %.0f", a.hi)
	case math.IsInf(a.lo, -1):
		return "has no known lower bound"
	}
	return fmt.Sprintf("may be as small as %.0f", a.lo)
}
