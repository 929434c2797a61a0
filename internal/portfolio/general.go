package portfolio

import (
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// general is a walker for any model.
type general interface {
	walk.Walker
	Work() int64
	// AimAt has an optimising search start from a solution.
	AimAt(solution store.Bounds)
}

// newGeneral returns the portfolio if the options leave the choices to the solver.
func newGeneral(r *walk.Run) (general, error) {
	model, err := cdcl.Presolve(r)
	if err != nil {
		return nil, err
	}
	main, err := cdcl.NewOn(r, model, r.Options)
	if err != nil {
		return nil, err
	}
	var g general = main
	if takesTurns(r) {
		g = &turns{Run: r, model: model, main: main, compiling: main.Work(), sides: len(main.Bounds()), bytes: main.Engine().Domains.Spent()}
	}
	if len(r.Options.Hint) > 0 && r.Options.Trace == nil {
		g = &hinted{general: g, run: r, main: main}
	}
	return g, nil
}

func takesTurns(r *walk.Run) bool {
	o := r.Options
	return o.Trace == nil && (len(o.Neighbourhoods) > 0 || leavesChoices(o)) && o.Learning != walk.LearningOff
}

func leavesChoices(o *walk.Options) bool { return (o.FreeSearch || !o.Guided()) && o.Restarts == nil }
