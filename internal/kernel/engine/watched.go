package engine

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A watchedScope stands before a propagator on a long scope that has nothing to do while
// several variables are open. It watches that many, as a clause does two
// literals, and so spares reading the scope each time that one is fixed.
type watchedScope struct {
	Propagator
	watched, others []store.Side
	next            int // in others
}

const longScope = 64

// idleWhileOpen returns p, made to wait while at least so many of its variables are open.
func idleWhileOpen(p Propagator, open int, scope []csp.Var) Propagator {
	if len(scope) <= longScope {
		return p
	}
	sides := make([]store.Side, len(scope))
	for i, x := range scope {
		sides[i] = store.ViewOf(x).Side.Positive()
	}
	slices.Sort(sides)
	sides = slices.Compact(sides)
	if len(sides) <= open {
		return p
	}
	return &watchedScope{Propagator: p, watched: sides[:open], others: sides[open:]}
}

func (l *watchedScope) Propagate(s *Context) bool {
	for i := range l.watched {
		for tried := 0; s.Domains.Fixed(l.watched[i]); tried++ {
			if tried == len(l.others) {
				return l.Propagator.Propagate(s)
			}
			l.watched[i], l.others[l.next] = l.others[l.next], l.watched[i]
			l.next = (l.next + 1) % len(l.others)
		}
	}
	return true
}
