package deduce

// The loop is that of Simon Tatham's puzzle collection: try the easiest
// technique first, and start again from the easiest after any progress.

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// A Tutor explains a [Puzzle] under any set of clues. It may be used again and
// again, but for one call at a time: a loop over Hints must end before the next.
type Tutor struct {
	*layout
	board            *state
	packer           packer
	chains           chainSearch
	prover           prover
	cited            *citations
	findFurther      func() []Rule // nil once further is made
	derive           func(left []Candidate) (Rule, bool)
	subsets          subsetSearch
	solution         bitset.BitSet // the candidates that are true
	rules, further   []*ruleEngine
	model            *csp.Model
	literals         []csp.Literal
	solver           *search.Solver // compiled when first needed
	budget           budget
	forcing, earlier []*proof // what its last searches for a contradiction and for cases found
}

// NewTutor checks and indexes p, which must not change afterwards.
func NewTutor(p Puzzle) (*Tutor, error) {
	l, err := newLayout(&p)
	if err != nil {
		return nil, err
	}
	t := &Tutor{layout: l, board: newState(l), cited: newCitations(l.units), findFurther: p.Further, derive: p.Derive, model: p.Model, literals: p.Literals}
	t.packer = packer{state: t.board, citations: t.cited, safeAt: make([]int32, len(l.units))}
	t.chains = chainSearch{state: t.board, citations: t.cited}
	t.subsets = subsetSearch{state: t.board, citations: t.cited}
	t.prover = prover{layout: l, citations: t.cited}
	t.rules, err = t.newRuleEngines(p.Rules)
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Tutor) isTrue(c int) bool { return t.solution.Test(uint(c)) }

// Hints yields the steps from the clues and the play so far to the solution:
// first any mistakes in the play, then at each turn the easiest deduction. Stop
// after one for a single hint. A finished board yields nothing.
//
// An error comes last. It is [ErrNoSolution] or [ErrMultipleSolutions], before
// any step, if the clues do not have exactly one solution.
func (t *Tutor) Hints(ctx context.Context, clues []Candidate, play Play) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		mistakes, err := t.resume(ctx, clues, play)
		t.budget = explaining
		for _, step := range mistakes {
			if !yield(step, nil) {
				return
			}
		}
		for err == nil && t.board.unknown > 0 {
			var m move
			m, err = t.next(ctx)
			if err == nil {
				if !yield(t.tell(ctx, m), nil) {
					return
				}
				t.board.apply(m)
			}
		}
		if err != nil {
			yield(Step{}, err)
		}
	}
}

// Rate follows the path of [Tutor.Hints] from the clues alone and counts its steps.
// [Cases] and [Trial] have one grade, so it does not look long for cases: on an [Extreme]
// puzzle it may count a trial where Hints finds an explanation, and go another way from there.
func (t *Tutor) Rate(ctx context.Context, clues []Candidate) (Rating, error) {
	if _, err := t.resume(ctx, clues, Play{}); err != nil {
		return Rating{}, err
	}
	rating := Rating{Grade: Easy, Counts: map[Technique]int{}}
	for t.board.unknown > 0 {
		m, err := t.next(ctx)
		if err != nil {
			return Rating{}, err
		}
		if m.proof != nil {
			t.tellProof(ctx, &m)
		}
		for _, kind := range t.kinds(m, t.variantUnits(m)) {
			if rating.Rules == nil {
				rating.Rules = map[string]int{}
			}
			rating.Rules[kind]++
		}
		t.board.apply(m)
		rating.Counts[m.technique]++
		rating.Grade = max(rating.Grade, techniques[m.technique].grade)
	}
	return rating, nil
}

// Grade is the quick part of [Tutor.Rate], for a generator's loop. It does not
// search, and tries no technique harder than limit; if those cannot finish the
// puzzle, it returns the next grade up. So a puzzle with several solutions
// comes out as too hard, and one with none may.
func (t *Tutor) Grade(ctx context.Context, clues []Candidate, limit Grade) (Grade, error) {
	given, err := t.findAll(clues)
	if err != nil {
		return 0, err
	}
	if limit < Easy || limit > Master {
		limit = Master
	}
	if !t.start(given) {
		return 0, ErrNoSolution
	}
	for grade := Easy; ; {
		t.board.fillSingles(len(t.units))
		switch {
		case t.board.broken != none:
			return 0, ErrNoSolution
		case t.board.unknown == 0:
			return grade, nil
		case ctx.Err() != nil:
			return 0, ctx.Err()
		}
		m, ok, err := t.pattern(ctx, limit)
		if err != nil {
			return 0, err
		}
		if !ok {
			return limit + 1, nil
		}
		t.board.apply(m)
		grade = max(grade, techniques[m.technique].grade)
	}
}

// start sets the board to the clues, and reports false if they plainly clash.
func (t *Tutor) start(clues []int) bool {
	t.subsets.forget()
	t.prover.isOnPath, t.budget, t.forcing, t.earlier = false, grading, nil, nil
	clear(t.packer.safeAt)
	for _, r := range slices.Concat(t.rules, t.further) {
		r.table, r.quietAt, r.combinedAt = nil, none, none
	}
	return t.board.setTo(clues)
}

// resume finds the solution and sets the board to the clues and the play, with
// its mistakes put right. It returns the steps that do so.
func (t *Tutor) resume(ctx context.Context, clues []Candidate, play Play) ([]Step, error) {
	given, err1 := t.findAll(clues)
	entered, err2 := t.findAll(play.Placed)
	crossed, err3 := t.findAll(play.Removed)
	if err := errors.Join(err1, err2, err3); err != nil {
		return nil, err
	}
	if err := t.solve(ctx, given); err != nil {
		return nil, err
	}
	if !t.start(given) {
		return nil, errDisagree
	}
	isFalse := func(c int) bool { return !t.isTrue(c) }
	t.board.apply(move{place: slices.DeleteFunc(slices.Clone(entered), isFalse)})

	var mistakes []Step
	for _, c := range entered {
		if !t.isTrue(c) {
			mistakes = append(mistakes, t.tellWrongEntry(c))
			t.board.apply(move{remove: []int{c}})
		}
	}
	for _, c := range crossed {
		if !t.isTrue(c) {
			t.board.apply(move{remove: []int{c}})
		} else if t.board.status[c] == open {
			mistakes = append(mistakes, t.tellWrongCross(c))
			t.board.apply(move{place: []int{c}})
		}
	}
	return mistakes, nil
}

var errDisagree = errors.New("the puzzle's units say something that its model does not")

// next returns the easiest move on a board that is not finished.
func (t *Tutor) next(ctx context.Context) (move, error) {
	m, ok := t.board.single()
	if !ok {
		var err error
		limit := Master
		if t.vars != nil {
			limit = Easy // a model has no units to make patterns of
		}
		m, ok, err = t.pattern(ctx, limit)
		if err != nil {
			return move{}, err
		}
	}
	if !ok {
		m, ok = t.subsets.tooLarge()
	}
	if !ok {
		m = t.cases(ctx)
	}
	if err := ctx.Err(); err != nil {
		return move{}, err
	}
	// No hint may go against the solution, even if a puzzle was described wrongly.
	if t.board.broken != none || slices.ContainsFunc(m.place, func(c int) bool { return !t.isTrue(c) }) ||
		slices.ContainsFunc(m.remove, func(c int) bool { return c == none || t.isTrue(c) }) {
		return move{}, errDisagree
	}
	return m, nil
}

// pattern tries the techniques between singles and cases, up to a grade.
func (t *Tutor) pattern(ctx context.Context, limit Grade) (m move, ok bool, err error) {
	m, ok, err = t.arithmetic(ctx, t.rules, Arithmetic)
	if ok || err != nil || limit < Medium {
		return m, ok, err
	}
	m, ok = t.packer.locked()
	if !ok {
		m, ok, err = t.arithmetic(ctx, t.rules, Total)
	}
	if !ok && err == nil && limit >= Hard {
		m, ok = t.subsets.subset(maxCited)
	}
	if !ok && err == nil && limit >= Expert {
		return t.advanced(ctx, limit)
	}
	return m, ok, err
}

// advanced tries the techniques of pattern that are above Hard.
func (t *Tutor) advanced(ctx context.Context, limit Grade) (m move, ok bool, err error) {
	if t.findFurther != nil {
		t.further, err = t.newRuleEngines(t.findFurther())
		if err != nil {
			return m, false, err
		}
		t.findFurther = nil
	}
	m, ok, err = t.arithmetic(ctx, t.further, Sums)
	if ok || err != nil {
		return m, ok, err
	}
	t.chains.load()
	m, ok = t.combination(ctx)
	for technique := Wing; !ok && technique <= Chain && techniques[technique].grade <= limit; technique++ {
		m, ok = t.chains.shortest(ctx, technique)
	}
	if !ok && limit >= Master {
		m, ok = t.contradiction(ctx)
	}
	if !ok && limit >= Master && t.derive != nil && t.budget.now != nil {
		return t.bounds(ctx)
	}
	return m, ok, ctx.Err()
}
