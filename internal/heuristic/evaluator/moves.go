package evaluator

import (
	"math/bits"

	"github.com/whittle/whittle/internal/constraint/alldiff"
)

// mayMove reports whether a move of values may change an input.
func (s *Evaluator) mayMove(n *node) bool {
	return n.mover == byValues || n.mover == bySteering && s.isSteering
}

// allows reports whether e has a value, or is a view of an input that can give it.
func (s *Evaluator) allows(e *expr, value int64) bool {
	n := &s.nodes[e.node]
	if n.kind != input || e.test || e.coef == 0 || !s.mayMove(n) {
		return s.of(e) == value
	}
	v := (value - e.offset) * e.coef
	return n.nearest(v) == v
}

func (s *Evaluator) assign(e *expr, value int64) bool {
	if s.of(e) == value {
		return true
	}
	allowed := s.allows(e, value)
	if allowed {
		s.set(e.node, (value-e.offset)*e.coef)
	}
	return allowed
}

// length draws a number from 1 to most, the small ones more often.
func (s *Evaluator) length(most int) int {
	return 1 + s.random.IntN(min(most, 1<<s.random.IntN(bits.Len(uint(most))+1)))
}

func (s *Evaluator) anyValue(n *node) int64 {
	if n.holed != nil {
		run := n.holed[s.random.IntN(len(n.holed))]
		return run.lo + s.random.Int64N(run.hi-run.lo+1)
	}
	return n.lo + s.random.Int64N(n.hi-n.lo+1)
}

// otherValue draws a value for a node. In a wide domain it is at any scale of distance from its own.
func (s *Evaluator) otherValue(i int32) int64 {
	n, now := &s.nodes[i], s.values[i]
	if n.lo > -far && n.hi < far && (n.shape != nil || n.hi-n.lo < 8 || s.random.IntN(2) == 0) {
		v := s.anyValue(n)
		for tries := 0; v == now && tries < 4; tries++ {
			v = s.anyValue(n)
		}
		return v
	}
	return n.nearest(now + int64(s.length(int(min(n.hi/2-n.lo/2+1, 1<<30))))*int64(2*s.random.IntN(2)-1))
}

// repair returns an input and a value for it that may mend a violated node.
func (s *Evaluator) repair(i int32) (x int32, value int64, found bool) {
	return s.pursue(i, s.values[i])
}

// pursue follows arguments down from a node to an input, and returns the value for
// that which would bring the node nearest to a target: Feasibility Jump's, for one constraint.
func (s *Evaluator) pursue(i int32, target int64) (x int32, value int64, found bool) {
	const maxDepth = 32
	anyOther := false // would do as well as the target
	for range maxDepth {
		n := &s.nodes[i]
		s.Change(1)
		switch {
		case n.kind == input && anyOther:
			return i, s.otherValue(i), true
		case n.kind == input:
			return i, n.nearest(target), n.nearest(target) != s.values[i]
		case len(n.args) == 0:
			return 0, 0, false
		case n.kind == sum || n.kind == slack:
			var term *expr
			term, target = s.pursueTerm(n, target-n.total)
			if term == nil {
				return 0, 0, false
			}
			i = term.node
			anyOther = anyOther || term.test && term.lo == term.hi && term.has(s.values[i]) && s.nodes[i].kind != input
		default:
			i, target, found = s.pursueArgument(i, target)
			if !found {
				return 0, 0, false
			}
		}
	}
	return 0, 0, false
}

// pursueTerm looks for a term of a sum that can change in the direction of by, and has not changed in this move.
func (s *Evaluator) pursueTerm(n *node, by int64) (term *expr, target int64) {
	at, stride := s.random.IntN(len(n.args)), 1
	if len(n.args) > 8 {
		stride = 1_000_003 % len(n.args) // prime, so that all are met, and neighbours seldom in turn
	}
	for range min(len(n.args), 256) {
		at += stride
		if at >= len(n.args) {
			at -= len(n.args)
		}
		s.Read(1)
		arg := &n.args[at]
		from, now := &s.nodes[arg.node], s.values[arg.node]
		switch rising := by > 0 == (arg.coef > 0); {
		case arg.coef == 0 || from.saved && from.kind == input || arg.test && arg.has(now) == rising:
			continue
		case !arg.test:
			steps := by / arg.coef
			if steps == 0 || by%arg.coef != 0 && s.random.IntN(2) == 0 {
				steps += 2*indicator(rising) - 1
			}
			target = from.nearest(now + min(max(steps, -far/2), far/2))
		case rising:
			target = from.nearest(min(max(now, arg.lo), arg.hi))
		case arg.lo == arg.hi && from.kind == input:
			target = s.otherValue(arg.node)
			if len(s.trail) > 0 && s.random.IntN(2) == 0 { // the value that this move has vacated
				target = from.nearest(s.trail[0].value)
			}
		case arg.lo > max(from.lo, -far/2) && (arg.hi >= min(from.hi, far/2) || s.random.IntN(2) == 0):
			target = from.nearest(arg.lo - 1)
		default:
			target = from.nearest(arg.hi + 1)
		}
		if target != now {
			return arg, target
		}
	}
	return nil, 0
}

// pursueArgument draws an argument of a node that is no sum.
func (s *Evaluator) pursueArgument(of int32, target int64) (i int32, value int64, found bool) {
	n := &s.nodes[of]
	at := s.random.IntN(len(n.args))
	if n.kind == function && n.gates == nil && len(n.args) <= 2 && n.violation == 0 {
		if i, value, found = s.pursueSlope(of, at, target); found {
			return i, value, true
		}
	}
	if clashes, ok := n.counter.(*alldiff.Clashes); ok {
		for tries := len(n.args); tries > 0 && !clashes.Shared(at); tries-- {
			at = (at + 1) % len(n.args)
			s.Step(1)
		}
	}
	arg := &n.args[at]
	for j := range n.gates { // an argument that counts now, or its gate
		s.Step(1)
		open := (at + j) % len(n.gates)
		if s.of(n.gates[open]) == 0 {
			continue
		}
		arg = n.gates[open]
		if gated := &n.args[open]; gated.coef != 0 && !gated.test && (arg.coef == 0 || s.random.IntN(2) == 0) {
			return gated.node, s.nodes[gated.node].nearest((target - gated.offset) * gated.coef), true
		}
		break
	}
	if arg.coef == 0 {
		return 0, 0, false
	}
	return arg.node, s.otherValue(arg.node), true
}

// pursueSlope tries whether a function follows an argument one for one, up or down, as lateness does an end.
func (s *Evaluator) pursueSlope(of int32, first int, target int64) (i int32, value int64, found bool) {
	n := &s.nodes[of]
	wanted := min(max(target, -far/2), far/2) - s.values[of]
	for k := range n.args {
		arg := &n.args[(first+k)%len(n.args)]
		if arg.coef == 0 || arg.test || wanted == 0 {
			continue
		}
		was := s.values[arg.node]
		for _, by := range [...]int64{wanted, -wanted} {
			value = s.nodes[arg.node].nearest(was + by)
			s.values[arg.node] = value
			result := n.compute()
			s.values[arg.node] = was
			if value != was && result == target {
				return arg.node, value, true
			}
		}
	}
	return 0, 0, false
}

// shift gives an input a value, by a move of its shape if it has one.
func (s *Evaluator) shift(x int32, value int64) bool {
	n := &s.nodes[x]
	if !s.mayMove(n) {
		return false
	}
	if n.shape == nil {
		s.set(x, value)
		return true
	}
	return n.shape.move(n.letter, n.shape.place().args[n.letter].at(value))
}

// broken draws a node whose violation the move in hand has raised.
func (s *Evaluator) broken() (i int32, found bool) {
	count := 0
	for _, was := range s.trail {
		if s.nodes[was.node].violation > was.violation {
			count++
			if s.random.IntN(count) == 0 {
				i = was.node
			}
		}
	}
	return i, count > 0
}
