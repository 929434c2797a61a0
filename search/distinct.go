package search

// Solutions that differ only in auxiliary variables are one solution. The search runs as
// usual and remembers what it has reported. But repeats can be exponentially many, so once
// they are most of what it finds, or its memory is full, it starts over in a way that meets
// each solution once: beside one solution, the others fall into parts by the first variable
// in which they differ from it (Lawler). That costs up to two searches per variable and solution.

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
)

const (
	maxRemembered = 1 << 22 // solutions, in up to 350 MB
	repeatsGrace  = 16      // keeps a few early repeats from ending the usual search
)

// A key is a variable that tells solutions apart: always, or only while a literal holds.
type key struct {
	x     csp.Var
	while csp.Literal
}

func (k key) countsIn(solution csp.Solution) bool {
	return k.while == csp.Literal{} || k.while.Holds([]int{solution.Value(k.while.Var())})
}

// keysOf lists a problem's keys, each after the variable of its literal. It reports false if
// every variable that has a choice of values is always one.
func keysOf(p *snapshot.Problem) (keys []key, hides bool) {
	while := p.Model.Auxiliaries()
	maps.DeleteFunc(while, func(x csp.Var, _ csp.Literal) bool { return p.Domains[x.Index()].Size() <= 1 })
	if len(while) == 0 {
		return nil, false
	}
	var conditional []key
	conditions := map[csp.Var]bool{}
	for _, x := range p.Vars {
		if condition := while[x]; condition != (csp.Literal{}) {
			conditional, conditions[condition.Var()] = append(conditional, key{x, condition}), true
		}
	}
	for i, x := range p.Vars {
		if _, marked := while[x]; conditions[x] || !marked && p.Domains[i].Size() > 1 {
			keys = append(keys, key{x: x})
		}
	}
	return append(keys, conditional...), true
}

// distinct answers one query on a model with auxiliary variables.
type distinct struct {
	*Solver
	query      walk.Query
	remembered map[[16]byte]struct{}
	reported   int64
	over       bool // the query wants no more
	covering   bool // no solution will be met twice from now on
	buffer     []byte
}

func (s *Solver) listDistinct(ctx context.Context, q walk.Query) {
	defer func() { s.run.Options.NodeLimit = s.options.NodeLimit }()
	d := &distinct{Solver: s, query: q, remembered: map[[16]byte]struct{}{}}
	met := int64(0)
	d.search(ctx, walk.Query{Assume: q.Assume, Yield: func(solution csp.Solution) bool {
		met++
		d.report(solution)
		plenty := met > (repeatsGrace+int64(len(s.keys)))*(repeatsGrace+d.reported)
		return !d.over && !plenty && len(d.remembered) < maxRemembered
	}})
	if !d.over && !s.complete && s.run.Err == nil {
		d.covering = true
		s.complete = len(s.keys) == 0 || d.cover(ctx, slices.Clone(q.Assume), s.keys, -csp.MaxValue, csp.MaxValue)
	}
}

// search adds a walk to the work of the call.
func (d *distinct) search(ctx context.Context, q walk.Query) {
	stop, release := cancel.Watch(ctx) // workers end a walk by setting the flag
	defer release()
	r := &d.run
	d.earlier, d.complete = walk.Stats(d.Stats()), false
	r.Begin(q, stop)
	if d.options.NodeLimit > 0 {
		r.Options.NodeLimit = d.options.NodeLimit - d.earlier.Nodes
	}
	switch {
	case ctx.Err() != nil:
		r.Err = cancel.Why(ctx)
	case d.options.NodeLimit > 0 && r.Options.NodeLimit <= 0:
		r.Err = ErrNodeLimit
	default:
		d.walkAll(ctx)
	}
}

// report passes a solution on, unless it is a repeat.
func (d *distinct) report(solution csp.Solution) {
	d.buffer = d.buffer[:0]
	for _, k := range d.keys {
		if k.countsIn(solution) {
			d.buffer = binary.AppendVarint(d.buffer, int64(solution.Value(k.x)))
		}
	}
	digest := sha256.Sum256(d.buffer)
	if _, repeat := d.remembered[[16]byte(digest[:])]; repeat {
		d.earlier.Solutions--
		return
	}
	if !d.covering {
		d.remembered[[16]byte(digest[:])] = struct{}{}
	}
	d.reported++
	d.over = d.query.Yield != nil && !d.query.Yield(solution) || d.reported == d.query.Limit
}

// cover reports the solutions in which the first open key lies in lo..hi, and whether
// it got through them. The assumptions fix the keys that are not open.
func (d *distinct) cover(ctx context.Context, assume []csp.Literal, open []key, lo, hi int64) bool {
	for x := open[0].x; lo <= hi; {
		var solution csp.Solution
		found := false
		d.search(ctx, walk.Query{Assume: append(assume, x.Ge(int(lo)), x.Le(int(hi))), Limit: 1, Yield: func(s csp.Solution) bool {
			solution, found = s, true
			d.report(s)
			return true
		}})
		if d.over || d.run.Err != nil || !found {
			return !d.over && d.run.Err == nil
		}
		v := int64(solution.Value(x))
		from, to := lo, v-1 // recursing only into the narrower side keeps the stack shallow
		if v-lo < hi-v {
			lo = v + 1
		} else {
			from, to, hi = v+1, hi, v-1
		}
		if !d.coverOthers(ctx, append(assume, x.Eq(int(v))), open[1:], solution) || !d.cover(ctx, assume, open, from, to) {
			return false
		}
	}
	return true
}

// coverOthers is cover for all that differ from a solution in some open key.
func (d *distinct) coverOthers(ctx context.Context, assume []csp.Literal, open []key, solution csp.Solution) bool {
	for _, k := range open {
		if k.countsIn(solution) {
			assume = append(assume, k.x.Eq(solution.Value(k.x)))
		}
	}
	for i, k := range slices.Backward(open) {
		if !k.countsIn(solution) {
			continue
		}
		assume = assume[:len(assume)-1]
		v, lo, hi := int64(solution.Value(k.x)), int64(k.x.Domain().Min()), int64(k.x.Domain().Max())
		if !d.cover(ctx, assume, open[i:], lo, v-1) || !d.cover(ctx, assume, open[i:], v+1, hi) {
			return false
		}
	}
	return true
}
