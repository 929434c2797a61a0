package packed

import "slices"

// Restarts. One bad choice near the root can trap a depth-first search in a huge tree with no
// solution (Gomes, Selman and Kautz). So a search with filters starts over, on what its weights
// have learnt, whenever it has stalled: it failed half as often again as in all the time before,
// and got through next to nothing. A proof that is getting on is left alone.
const (
	firstRestart = 100  // failures
	stalled      = 0.01 // of the tree
)

// restarts is what a search knows of its earlier descents.
type restarts struct {
	paths   []path
	covered float64 // the fraction of the tree that they searched
	due     int64   // failures
	moving  bool    // it had not stalled then
	reached float64 // the progress of this descent when one was last due
}

// A path is the branch that a descent ended on, from the root down. What lay before it is never
// searched again, so no solution is repeated (nogoods: Lecoutre, Sais, Tabary and Vidal).
// Avoiding it costs a word for each of its choices that a state shares, and one more.
type path []fork

// A fork is a lane on a path.
type fork struct {
	base                  int32 // the first bit of its word
	span, searched, taken uint64
}

// restartIfStalled follows a failure.
func (p *Search) restartIfStalled() {
	r, before := &p.restarts, p.restarts.reached
	r.due, r.reached = p.misses+p.misses/2, p.descent()
	r.moving = r.reached-before >= stalled
	if p.unguidedAndScarce() && !r.moving {
		p.startOver()
	}
}

// startOver follows a failure, in the whole layout.
func (p *Search) startOver() {
	trodden := make(path, len(p.frames))
	for level, f := range p.frames {
		span, taken := p.layout.Spans[p.layout.SentinelOf(f.base+int32(f.trying))], uint64(1)<<f.trying
		trodden[level] = fork{f.base, span, f.all &^ f.untried &^ taken, taken}
	}
	last := &trodden[len(trodden)-1]
	last.searched |= last.taken
	p.restarts = restarts{paths: append(p.restarts.paths, trodden), covered: p.Progress(), due: p.misses + p.misses/2}
	p.descend()
}

// avoid removes the atoms that lead only to what has been searched, and reports whether there were any.
func (r *restarts) avoid(l *layout, state []block) bool {
	return slices.ContainsFunc(r.paths, func(p path) (narrowed bool) {
		for _, f := range p {
			w := wordAt(state, f.base)
			l.RemoveAll(state, f.base, w&f.searched)
			narrowed = narrowed || w&f.searched != 0
			if w&f.span != f.taken {
				break
			}
		}
		return narrowed
	})
}
