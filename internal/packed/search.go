package packed

import (
	"math/bits"
	"slices"

	"github.com/whittle/whittle/internal/base/grow"
	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/kernel/walk"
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
	layout      *layout   // one of those two
	overlaps    []overlap // of the whole
	guidance    []laneOrder
	sieve       *sieve // nil until it is first wanted
	quotas      quotas
	filtering   bool // the sieve and the quotas are running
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
	all      uint64
	untried  uint64
	base     int32 // the first bit of its word
	trying   uint8 // the bit in its word
	downward bool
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
	p.overlaps, p.quotas = overlapsOf(&p.whole), newQuotas(cover, &p.whole, &p.meter)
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

// Start implements [walk.Walker].
func (p *Search) Start() {
	p.root, p.misses, p.meter, p.plentiful = append(p.root[:0], p.whole.Start...), 0, work.Meter{}, false
	p.layout, p.suspects, p.filtering, p.restarts = &p.whole, p.suspects[:0], false, restarts{due: firstRestart}
	if p.cover.needsMoreThanMasks() {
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
	p.filtering = len(p.sieve.filters)+p.cover.Quotas.Len() > 0
	p.weights.reset(p.sieve, &p.quotas)
	return p.filtering
}

// descend propagates the root, and begins there. Without filters only the root's overlaps are
// looked at: further down they save a fifth of the nodes, and no time.
func (p *Search) descend() {
	l, root := p.layout, p.root
	var failed *filter
	emptied := fixpoint(l, root, root, root)
	if emptied == noLane && p.filtering {
		failed, emptied = p.settle(0, root, nil)
	} else if emptied == noLane && narrowest(l, root, nil) != noLane && lock(l, p.overlaps, root) {
		emptied = fixpoint(l, root, root, root)
	}
	p.fresh = failed == nil && emptied == noLane
	p.states, p.frames = append(p.states[:0], root...), p.frames[:0]
}

// settle is [sieve.settle] that also looks at quotas and overlaps, and keeps out of what earlier descents have searched.
func (p *Search) settle(level int, state, parent []block) (failed *filter, emptied int32) {
	p.quotas.enter(level, parent)
	failed, emptied = p.sieve.settle(state, parent)
	for failed == nil && emptied == noLane {
		narrowed, broken := p.quotas.enforce(state)
		if broken != nil {
			p.weights.add(p.layout, broken, forFilter)
			return nil, overdrawn
		}
		if !narrowed && !p.restarts.avoid(p.layout, state) && !lock(p.layout, p.overlaps, state) {
			break
		}
		emptied = fixpoint(p.layout, state, state, state)
		if emptied == noLane {
			failed, emptied = p.sieve.resettle(state)
		}
	}
	return failed, emptied
}

// unguidedAndScarce reports whether the search may go where it likes, and has solutions to look hard for.
func (p *Search) unguidedAndScarce() bool {
	return p.guidance == nil && p.Stats.Solutions <= 1+p.misses/scarce
}

func (p *Search) state(level int) []block {
	size := len(p.layout.Start)
	return p.states[level*size : (level+1)*size]
}

// Next implements [walk.Walker].
func (p *Search) Next() walk.Outcome {
	const nodesPerLook = 16 // at whether the run has stopped, unless filters make them dear
	for {
		layout, level := p.layout, len(p.frames)
		size := len(layout.Start)
		if p.fresh {
			p.fresh = false
			state := p.states[level*size:][:size]
			if p.filtering || p.guidance != nil {
				if !p.branch(state) {
					return walk.Solved
				}
			} else if lane := narrowest(layout, state, p.suspects); lane != noLane {
				p.push(state, lane, false)
			} else {
				return walk.Solved
			}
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
		if nodes := p.Stats.Nodes; nodes >= p.PauseAt || (p.filtering || nodes&(nodesPerLook-1) == 0) && p.Stopped() {
			return walk.Paused
		}
		f, both := &p.frames[level-1], p.states[(level-1)*size:][:2*size]
		parent, state := both[:size], both[size:]
		next := bits.TrailingZeros64(f.untried)
		if f.downward {
			next = bits.Len64(f.untried) - 1
		} else if p.filtering && f.untried&(f.untried-1) != 0 && p.unguidedAndScarce() && !p.restarts.moving {
			next = p.sieve.likeliest(parent, f)
		}
		f.untried, f.trying = f.untried&^(1<<(next&63)), uint8(next)
		bit := f.base + int32(next)
		p.Stats.Nodes++
		p.meter.Change(size + changesPerNode)
		emptied := fixpoint(layout, state, parent, layout.Mask(bit))
		var failed *filter
		if p.filtering && emptied == noLane {
			failed, emptied = p.settle(level, state, parent)
		}
		if failed == nil && emptied == noLane {
			p.fresh = true
		} else {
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
	} else if !p.plentiful {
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
	} else {
		p.repack()
	}
}

// branch pushes a frame by the guidance or the weights, and reports false if all lanes are decided.
func (p *Search) branch(state []block) bool {
	lane, downward := int32(noLane), false
	for i := 0; i < len(p.guidance) && lane == noLane; i++ {
		lane, downward = p.guidance[i].first(p.layout, state)
	}
	if lane == noLane && p.filtering {
		lane = p.weights.heaviest(p.layout, state)
	} else if lane == noLane {
		lane = narrowest(p.layout, state, p.suspects)
	}
	if lane != noLane {
		p.push(state, lane, downward)
	}
	return lane != noLane
}

func (p *Search) push(state []block, sentinel int32, downward bool) {
	atoms := wordAt(state, sentinel) & p.layout.Spans[sentinel]
	p.frames = append(p.frames, frame{}) // a filled one would be copied wider than it was written, which stalls
	f := &p.frames[len(p.frames)-1]
	f.untried, f.all, f.base, f.downward = atoms, atoms, sentinel&^63, downward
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
		share /= float64(bits.OnesCount64(f.all))
		done += float64(share * float64(max(bits.OnesCount64(f.all&^f.untried)-1, 0)))
	}
	return done
}

// changesPerNode stands for branching and blaming. Without it, a tiny state would run
// hundreds of thousands of nodes before the general search had a turn.
const changesPerNode = 10

// Work returns a measure of the time taken since the start.
func (p *Search) Work() int64 { return p.meter.Work() }

// Filtering reports whether filters are running.
func (p *Search) Filtering() bool { return p.filtering && !p.OnlyCounts() }

// OnlyCounts reports whether quotas are all that the model needs besides masks.
func (p *Search) OnlyCounts() bool { return p.cover.Quotas.Len() > 0 && len(p.cover.Wide) == 0 }
