package packed

import (
	"math/bits"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/grow"
	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// A Search is depth-first search on a state of a few words, for the models that fit.
// It branches on a lane with the fewest atoms and tries each, as
// Knuth's Algorithm X does. Each level has its own copy of the state, so there is
// nothing to undo. If the root leaves few atoms open and the search proves long,
// those are laid out afresh in fewer words. While filters run, the layout stays
// whole and the lanes are chosen by their [weights].
type Search struct {
	*walk.Run
	cover       *cover
	whole, part layout
	layout      *layout // one of those two
	overlaps    []overlap // of the whole
	guidance    []laneOrder
	sieve       *sieve // nil until it is first wanted
	filtering   bool
	weights     weights

	root      []block // in the whole layout
	states    []block // one after another, by level
	frames    []frame // by level
	fresh     bool    // the deepest state is yet to be branched on
	suspects  []suspect
	open      []bool
	misses    int64 // failures
	plentiful bool  // solutions are, so failures say little about where to branch
	restarts  restarts
	meter     work.Meter
}

// A frame is a lane being branched on.
type frame struct {
	untried  uint64
	base     int32 // the first bit of its word
	size     uint8
	trying   uint8 // the bit in its word
	downward bool
}

// A laneOrder is a phase in terms of lanes.
type laneOrder struct {
	lanes           []int32
	mrv             bool
	descendingValue []bool
}

// longAfter is the number of failures after which filters or a smaller layout tend to repay their making.
const longAfter = 500

// scarce is the number of failures for each solution above which solutions are hard to find.
const scarce = 100

// packable reports whether the packed search can honour the options.
func packable(o *walk.Options) bool {
	return o.Trace == nil && o.Brancher == nil && o.Hint == nil && o.Restarts == nil && o.Learning != walk.LearningOn &&
		!slices.ContainsFunc(append([]walk.Phase{o.LastPhase(nil)}, o.Phases...), func(p walk.Phase) bool {
			return p.VarOrder > walk.MRV || p.ValueOrder > walk.MaxValue
		})
}

// New returns nil if the problem does not fit after all.
func New(r *walk.Run) *Search {
	guided := r.Options.Guided() && !r.Options.FreeSearch
	cover := newCover(*r.Problem, guided, r.Stop)
	if cover == nil {
		return nil
	}
	p := &Search{Run: r, cover: cover, open: slices.Repeat([]bool{true}, len(cover.Atoms))}
	p.whole.Arrange(cover, p.open)
	p.overlaps = overlapsOf(&p.whole)
	if len(cover.Wide) > 0 {
		p.sieve = newFilters(r, cover, &p.whole, &p.meter)
		if p.sieve == nil {
			return nil
		}
	}
	if guided {
		for _, phase := range r.Options.Phases {
			p.guide(phase)
		}
		if r.Options.Ordered() {
			p.guide(r.Options.LastPhase(r.Problem.Vars))
		}
	}
	return p
}

func (p *Search) guide(phase walk.Phase) {
	order := laneOrder{mrv: phase.VarOrder != walk.InputOrder}
	for _, x := range phase.Vars {
		negated, _ := x.View()
		order.lanes = append(order.lanes, p.cover.LaneOf[x.Index()])
		order.descendingValue = append(order.descendingValue, negated != (phase.ValueOrder == walk.MaxValue))
	}
	p.guidance = append(p.guidance, order)
}

// Start implements [walk.Walker].
func (p *Search) Start() {
	p.root, p.misses, p.meter, p.plentiful = append(p.root[:0], p.whole.Start...), 0, work.Meter{}, false
	p.layout, p.suspects, p.filtering, p.restarts = &p.whole, p.suspects[:0], false, restarts{due: firstRestart}
	if len(p.cover.Wide) > 0 {
		p.startFiltering()
	}
	p.frames, p.fresh = p.frames[:0], false
	if p.assumeAll() {
		p.descend()
	}
	if !p.fresh {
		p.Stats.Failures++
	}
}

// startFiltering reports false if there is nothing to filter.
func (p *Search) startFiltering() bool {
	if p.sieve == nil {
		p.sieve = newFilters(p.Run, p.cover, &p.whole, &p.meter)
	}
	p.filtering = len(p.sieve.filters) > 0
	p.weights.reset(p.sieve)
	return p.filtering
}

// descend propagates the root, and begins there. Without filters only the root's overlaps are
// looked at: further down they save a fifth of the nodes, and no time.
func (p *Search) descend() {
	l, root := p.layout, p.root
	var failed *filter
	emptied := fixpoint(l, root, root, root)
	if emptied == noLane && p.filtering {
		failed, emptied = p.settle(root, nil)
	} else if emptied == noLane && narrowest(l, root, nil) != noLane && lock(l, p.overlaps, root) {
		emptied = fixpoint(l, root, root, root)
	}
	p.fresh = failed == nil && emptied == noLane && p.meetsNeeds(root)
	p.states, p.frames = append(p.states[:0], root...), p.frames[:0]
}

// settle is [sieve.settle] that also looks at overlaps, and keeps out of what earlier descents have searched.
func (p *Search) settle(state, parent []block) (failed *filter, emptied int32) {
	failed, emptied = p.sieve.settle(state, parent)
	for failed == nil && emptied == noLane && (p.restarts.avoid(p.layout, state) || lock(p.layout, p.overlaps, state)) {
		emptied = fixpoint(p.layout, state, state, state)
		if emptied == noLane {
			failed, emptied = p.sieve.resettle(state)
		}
	}
	return failed, emptied
}

// hunting reports whether the search may go where it likes, and has solutions to look hard for.
func (p *Search) hunting() bool {
	return p.guidance == nil && p.Stats.Solutions <= 1+p.misses/scarce
}

// assumeAll applies the assumptions to the root. Those that contradict each other leave a lane
// empty, for the fixpoint to find. It reports false for a value that is not in its domain.
func (p *Search) assumeAll() bool {
	c, layout, state := p.cover, &p.whole, p.root
	for _, a := range c.Banned {
		layout.Remove(state, a)
	}
	for _, l := range p.Assume {
		x := l.Var().Index()
		if l.Op() == csp.Eq && c.LaneOf[x] >= 0 {
			a := c.Find(x, behindView(l.Var(), l.Value()))
			if a == noAtom {
				return false
			}
			layout.Choose(state, a)
			continue
		}
		for a := c.First[x]; a < c.First[x+1]; a++ {
			switch {
			case l.Holds([]int{snapshot.Through(l.Var(), int(c.Atoms[a].Value))}):
			case layout.rowOf[a] < 0: // its default
				layout.Choose(state, c.other(a))
			default:
				layout.Remove(state, a)
			}
		}
	}
	return true
}

// behindView returns the value of x's variable at which x is v.
func behindView(x csp.Var, v int) int64 {
	negated, offset := x.View()
	if negated {
		return int64(offset) - int64(v)
	}
	return int64(v) - int64(offset)
}

func (p *Search) meetsNeeds(state []block) bool {
	for i := range p.cover.Needs.Len() {
		if !slices.ContainsFunc(p.cover.Needs.At(i), func(a int32) bool { return p.layout.Bit(state, a) >= 0 }) {
			return false
		}
	}
	return true
}

func (p *Search) state(level int) []block {
	size := len(p.layout.Start)
	return p.states[level*size : (level+1)*size]
}

// Next implements [walk.Walker].
func (p *Search) Next() walk.Outcome {
	for {
		layout, level := p.layout, len(p.frames)
		size := len(layout.Start)
		if p.fresh {
			f := p.branch(p.states[level*size:][:size])
			p.fresh = false
			if f.untried == 0 {
				return walk.Solved
			}
			p.frames = append(p.frames, f)
			level++
			if len(p.states) < (level+1)*size {
				p.states = grow.To(p.states, (level+1)*size)
			}
		} else {
			for level > 0 && p.frames[level-1].untried == 0 {
				level--
			}
			p.frames = p.frames[:level]
			if level == 0 {
				return walk.Exhausted
			}
		}
		if p.Due() {
			return walk.Paused
		}
		f, both := &p.frames[level-1], p.states[(level-1)*size:][:2*size]
		parent, state := both[:size], both[size:]
		next := bits.TrailingZeros64(f.untried)
		if f.downward {
			next = bits.Len64(f.untried) - 1
		} else if p.filtering && f.untried&(f.untried-1) != 0 && p.hunting() {
			next = p.sieve.likeliest(parent, f)
		}
		f.untried, f.trying = f.untried&^(1<<(next&63)), uint8(next)
		bit := f.base + int32(next)
		p.Stats.Nodes++
		p.meter.Change(size + changesPerNode)
		emptied := fixpoint(layout, state, parent, layout.Mask(bit))
		var failed *filter
		if p.filtering && emptied == noLane {
			failed, emptied = p.settle(state, parent)
		}
		p.fresh = failed == nil && emptied == noLane && (p.cover.Needs.Len() == 0 || p.meetsNeeds(state))
		if !p.fresh {
			p.fail(bit, failed, emptied)
		}
	}
}

// fail follows the choice of the atom at a bit.
func (p *Search) fail(bit int32, failed *filter, emptied int32) {
	p.Stats.Failures++
	p.misses++
	if p.filtering {
		p.weights.blame(p.layout, p.layout.AtomAt[bit], failed, emptied)
		if p.misses%halfLife == 0 {
			p.weights.halve()
		}
		if p.misses == p.restarts.due {
			p.restartIfStalled()
		}
	} else if emptied != noLane && !p.plentiful {
		p.suspects = blame(p.suspects, emptied)
	}
	if p.misses == longAfter && !p.filtering {
		p.settleIn()
	}
}

// settleIn prepares for a search that has proved long. Filters for links make nodes several
// times as dear, so they run only where solutions are scarce.
func (p *Search) settleIn() {
	p.plentiful = scarce*p.Stats.Solutions >= p.misses
	if p.plentiful {
		p.suspects = p.suspects[:0]
	}
	if len(p.cover.Links) > 0 && !p.plentiful && p.startFiltering() {
		p.startOver()
	} else if p.cover.Needs.Len() == 0 {
		p.repack()
	}
}

// branch returns the lane to branch on, with nothing untried if all are decided.
func (p *Search) branch(state []block) frame {
	for i := range p.guidance {
		if f := p.branchInOrder(state, &p.guidance[i]); f.untried != 0 {
			return f
		}
	}
	var lane int32
	if p.filtering {
		lane = p.weights.heaviest(p.layout, state)
	} else {
		lane = narrowest(p.layout, state, p.suspects)
	}
	if lane == noLane {
		return frame{}
	}
	return p.frameAt(state, lane)
}

func (p *Search) frameAt(state []block, sentinel int32) frame {
	atoms := wordAt(state, sentinel) & p.layout.Spans[sentinel]
	return frame{untried: atoms, base: sentinel &^ 63, size: uint8(bits.OnesCount64(atoms))}
}

func (p *Search) branchInOrder(state []block, order *laneOrder) (best frame) {
	for i, lane := range order.lanes {
		sentinel := p.layout.Sentinel[lane]
		if sentinel < 0 || wordAt(state, sentinel)>>(sentinel&63)&1 == 0 {
			continue
		}
		if f := p.frameAt(state, sentinel); best.size == 0 || f.size < best.size {
			best = f
			best.downward = order.descendingValue[i]
			if !order.mrv || f.size == 2 {
				break
			}
		}
	}
	return best
}

// Values implements [walk.Walker].
func (p *Search) Values(into []int) {
	if p.layout != &p.whole {
		p.whole.Read(p.cover, p.root, into)
	}
	p.layout.Read(p.cover, p.state(len(p.frames)), into)
}

// Progress implements [walk.Walker].
func (p *Search) Progress() float64 {
	return p.restarts.covered + float64((1-p.restarts.covered)*p.descent())
}

// descent returns the fraction of its tree that the search has done since it last started over.
func (p *Search) descent() float64 {
	done, share := 0.0, 1.0
	for _, f := range p.frames {
		share /= float64(f.size)
		done += float64(share * float64(max(int(f.size)-bits.OnesCount64(f.untried)-1, 0)))
	}
	return done
}

// changesPerNode stands for branching and blaming. Without it, a tiny state would run
// hundreds of thousands of nodes before the general search had a turn.
const changesPerNode = 10

// Work returns a measure of the time taken since the start.
func (p *Search) Work() int64 { return p.meter.Work() }

// Filtering reports whether filters are running.
func (p *Search) Filtering() bool { return p.filtering }
