package schedule

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

// Precedences are the rows of a compiled model that put one time after another,
// however the model came to state them.
type Precedences struct {
	after map[store.Side][]Precedence
	ties  map[store.Lit][]structure.Tie // by their condition
	// By a literal: the conditions of ties that it implies. Presolve may leave a task's
	// presence as a Boolean on its machine, and as a bound on its start elsewhere.
	guards map[store.Lit][]store.Lit
}

// A Precedence puts Later at least Lag and Length after a time.
type Precedence struct {
	Later  store.Side
	Lag    int64
	Length store.Side // a variable, or 0 for none
}

// ReadPrecedences reads the rows x + k ≤ y and x + length + k ≤ y, and each Max, such as a makespan.
func ReadPrecedences(e *engine.Engine) *Precedences {
	p := &Precedences{map[store.Side][]Precedence{}, map[store.Lit][]structure.Tie{}, map[store.Lit][]store.Lit{}}
	for row := range e.Inequalities {
		later, isOrder := row.Later()
		if !isOrder || !e.Domains.IsTrue(row.Guard) {
			continue
		}
		earlier := slices.DeleteFunc(slices.Clone(row.Terms), func(t engine.Term) bool { return t.Side == later.Neg() })
		earlier = append(earlier, engine.Term{})
		for i, t := range earlier[:len(earlier)-1] {
			p.after[t.Side] = append(p.after[t.Side], Precedence{later, -row.Limit, earlier[1-i].Side})
		}
	}
	for tie := range structure.Ties(&e.Problem) {
		when := e.Domains.LitOf(tie.When)
		p.ties[when] = append(p.ties[when], tie)
	}
	for condition, consequence := range e.Implications {
		if p.ties[consequence] != nil {
			p.guards[condition] = append(p.guards[condition], consequence)
		}
	}
	for c := range snapshot.Stated[spec.Max](e.Constraints) {
		f := spec.FunctionOf(store.ViewsOf(c.Scope()))
		for _, x := range f.Arguments {
			p.after[x.Side] = append(p.after[x.Side], Precedence{Later: f.Result.Side, Lag: int64(x.Offset) - int64(f.Result.Offset)})
		}
	}
	return p
}

// After returns what always follows a time.
func (p *Precedences) After(time store.Side) []Precedence { return p.after[time] }

// Host returns another time that an optional task's start equals while it runs, or else that start.
func (p *Precedences) Host(start store.View, runs store.Lit) store.View {
	for _, guard := range slices.Concat([]store.Lit{runs}, p.guards[runs]) {
		for _, tie := range p.ties[guard] {
			x, y := store.ViewOf(tie.X), store.ViewOf(tie.Y)
			if x.Side.Var() != start.Side.Var() {
				x, y = y, x
			}
			if x.Side != start.Side {
				x, y = x.Neg(), y.Neg()
			}
			offset := int64(y.Offset) + int64(start.Offset) - int64(x.Offset)
			if x.Side == start.Side && y.Side.Var() != x.Side.Var() && !y.Side.Negated() && max(offset, -offset) <= csp.MaxValue {
				return store.View{Side: y.Side, Offset: int32(offset)}
			}
		}
	}
	return start
}
