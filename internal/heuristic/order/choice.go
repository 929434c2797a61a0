package order

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

// A choice is presences of a job's tasks, of which at most one holds: the ways to do it.
// The evaluator keeps the constraint that says so, so a wrong guess can only lose schedules.
type choice struct {
	options  []csp.Var
	job      *job
	chosen   int  // -1 for none
	isOpen   bool // the job's next placing takes the option that ends first
	optional bool // it may have none
}

// An option is the presence of one of a job's tasks.
type option struct {
	present csp.Var
	job     *job
}

// readChoices finds them in sums, in a Boolean and its opposite, and in tasks that follow one host.
// A lone optional task is a choice too.
func (r *reader) readChoices() {
	options := map[int][]option{} // by variable
	for _, j := range r.order {
		for _, t := range j.tasks {
			if o := (option{r.scopes[t].present, j}); r.isOpen(o.present) && !slices.Contains(options[o.present.Index()], o) {
				options[o.present.Index()] = append(options[o.present.Index()], o)
			}
		}
	}
	for _, c := range r.Constraints {
		if l, isSum := spec.Of(c).(spec.Linear); isSum && (l.Op == spec.Eq || l.Op == spec.Le) {
			r.readSum(l, c.Scope(), options)
		}
	}
	for _, j := range r.order {
		var followers []option
		for _, t := range j.tasks {
			if scope := r.scopes[t]; r.isOpen(scope.present) {
				r.addChoice(options[scope.present.Index()], false)
			}
			if scope := r.scopes[t]; r.isOpen(scope.present) && scope.start.Index() != j.time.Index() && !slices.Contains(followers, option{scope.present, j}) {
				followers = append(followers, option{scope.present, j})
			}
		}
		r.addChoice(followers, true)
	}
	isDefined := map[int]bool{}
	for _, c := range r.Constraints {
		for _, x := range structure.Results(c) {
			isDefined[x.Index()] = true
		}
	}
	for _, j := range r.order {
		for _, t := range j.tasks {
			if x := r.scopes[t].present; r.isOpen(x) && len(options[x.Index()]) == 1 && !isDefined[x.Index()] {
				r.newChoice(options[x.Index()], true)
			}
		}
	}
}

// isOpen reports whether x is a presence that nothing has decided yet.
func (r *reader) isOpen(x csp.Var) bool {
	return x != csp.Var{} && r.Domain(x).Size() == 2 && r.jobOf[x.Index()] == nil && !r.isWhole[x.Index()]
}

// readSum allows one term besides the options, for the presence of the whole. That may
// be on a resource too, and then has the other sign. The evaluator works it out.
func (r *reader) readSum(sum spec.Linear, scope []csp.Var, options map[int][]option) {
	var found, wholes []option
	others := 0
	for i, x := range scope {
		switch own := options[x.Index()]; {
		case len(own) == 0 || !r.isOpen(x):
			others += int(min(r.Domain(x).Size()-1, 1))
		case sum.Coefs[i] > 0 == (isNegated(x) == isNegated(own[0].present)):
			found = append(found, own[0])
		default:
			wholes = append(wholes, own[0])
		}
	}
	if len(wholes) > len(found) {
		found, wholes = wholes, found
	}
	others += len(wholes)
	if others <= 1 && r.addChoice(found, sum.Op == spec.Le || others > 0) && len(wholes) == 1 && sum.Op == spec.Eq {
		r.isWhole[wholes[0].present.Index()] = true
	}
}

// addChoice needs several options, all of one job.
func (r *reader) addChoice(options []option, optional bool) bool {
	if len(options) < 2 || slices.ContainsFunc(options, func(o option) bool { return o.job != options[0].job }) {
		return false
	}
	r.newChoice(options, optional)
	return true
}

func (r *reader) newChoice(options []option, optional bool) {
	c := &choice{job: options[0].job, isOpen: true, optional: optional}
	for _, o := range options {
		c.options, r.jobOf[o.present.Index()] = append(c.options, o.present), c.job
	}
	c.job.choices, r.choices = append(c.job.choices, c), append(r.choices, c)
}

// choose takes the option that a literal makes present.
func (s *scheduler) choose(runs store.Lit) {
	x := runs.Side.Var().ModelIndex()
	switch {
	case x < 0 || x >= len(s.jobOf):
	case s.jobOf[x] == nil:
		s.Evaluator.Steer(evaluator.Request{Variable: x, Value: int64(runs.Min) * runs.Side.Sign()})
	default:
		for _, c := range s.jobOf[x].choices {
			if at := slices.IndexFunc(c.options, func(present csp.Var) bool { return store.ViewOf(present).Side == runs.Side }); at >= 0 {
				c.chosen = at
			}
		}
	}
}

func (s *schedule) tell(c *choice) {
	for i, x := range c.options {
		var present int64
		if i == c.chosen {
			present = 1
		}
		s.values.Set(x, present)
	}
	s.meter.Read(len(c.options))
}

func (s *schedule) takeSoonest(c *choice) {
	j, best, soonest := c.job, 0, int64(math.MaxInt64)
	s.pick(c, 0)
	for c.chosen = range c.options {
		s.tell(c)
		j.at = s.fit(j, j.release)
		if end := j.at + j.span() + min(s.set(j, j.at), 1)*far; end < soonest {
			best, soonest = c.chosen, end
		}
	}
	c.chosen, c.isOpen = best, false
}

// drop leaves out the optional tasks of a job that is too late. They stay chosen, for when there is room.
func (s *schedule) drop(j *job) {
	for _, c := range j.choices {
		if c.optional && c.chosen >= 0 {
			s.values.Set(c.options[c.chosen], 0)
			j.isDropped = true
		}
	}
	if j.isDropped {
		j.at = s.fit(j, j.release)
		j.faults = s.set(j, j.at)
	}
}
