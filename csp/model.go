package csp

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/whittle/whittle/internal/model/inner"
	"github.com/whittle/whittle/internal/model/spec"
)

// maxVars keeps every index that a solver derives from a variable within 32 bits.
const maxVars = 1 << 26

// A Model is a set of variables and constraints, and perhaps an objective.
// Build it on one goroutine. Solving never changes it, so any number of
// solvers may then share it. It holds up to 2²⁶ variables.
type Model struct {
	innerPart
	groups      []group
	groupIndex  []int32 // by variable
	constraints []Constraint
	constants   map[int]Var
	indicators  map[Literal]Var
	goal        goal
	wishes      []wish
	joined      func() (goal, error)   // the goal with the wishes; nil without any
	calendars   map[*run]spec.Calendar // by the first run of their breaks
	auxiliaries []auxiliary
	plans       []Routes // of fleets
	err         error
}

type innerPart = inner.Part

func (m *Model) changed() { inner.Of(&m.innerPart).Revision++ }

// A group is the variables of one declaration, which share a name and a domain.
type group struct {
	name           string
	domain         Domain
	first          int
	indexed, typed bool
}

// NewModel returns an empty model.
func NewModel() *Model { return &Model{} }

// IntVar adds a variable that takes a value of d.
func (m *Model) IntVar(name string, d Domain) Var {
	return m.declare(group{name: name, domain: d}, 1)
}

// IntVars adds n variables named name[0], name[1] and so on.
func (m *Model) IntVars(name string, n int, d Domain) []Var {
	first := m.declare(group{name: name, domain: d, indexed: true}, n)
	if first.model == nil {
		return nil
	}
	return m.varsFrom(first.Index())
}

// BoolVar adds a variable that is 0 (false) or 1 (true).
func (m *Model) BoolVar(name string) Var { return m.IntVar(name, boolean) }

// BoolVars adds n Boolean variables named name[0], name[1] and so on.
func (m *Model) BoolVars(name string, n int) []Var { return m.IntVars(name, n, boolean) }

var boolean = Range(0, 1)

// Const returns a variable whose only value is v, for the places where a
// constraint takes a variable.
func (m *Model) Const(v int) Var {
	if m.constants == nil {
		m.constants = map[int]Var{}
	}
	if _, ok := m.constants[v]; !ok {
		m.constants[v] = m.IntVar(strconv.Itoa(v), Range(v, v))
	}
	return m.constants[v]
}

// declare adds n variables and returns the first, or the zero Var if it cannot.
func (m *Model) declare(g group, n int) Var {
	g.first = len(m.groupIndex)
	if n < 0 || n > maxVars-g.first {
		m.fail(fmt.Errorf("%s: cannot add %d variables: a model holds 0 to %d", g.name, n, maxVars))
		return Var{}
	}
	if !inRange(int64(g.domain.Min())) || !inRange(int64(g.domain.Max())) {
		m.fail(fmt.Errorf("variable %s: %w", g.name, errOutOfRange))
		g.domain = Domain{}
	}
	m.groupIndex = slices.Grow(m.groupIndex, n)
	for range n {
		m.groupIndex = append(m.groupIndex, int32(len(m.groups)))
	}
	if len(m.groups) == cap(m.groups) {
		m.groups = slices.Grow(m.groups, len(m.groups)) // append grows a long slice by only a quarter
	}
	m.groups = append(m.groups, g)
	m.changed()
	return Var{model: m, signed: int32(2 * g.first)}
}

var errOutOfRange = fmt.Errorf("values must lie within ±%d", MaxValue)

func (m *Model) groupOf(x Var) *group { return &m.groups[m.groupIndex[x.Index()]] }

// Vars returns the model's variables in the order they were added.
func (m *Model) Vars() []Var { return m.varsFrom(0) }

func (m *Model) varsFrom(first int) []Var {
	vars := make([]Var, len(m.groupIndex)-first)
	for i := range vars {
		vars[i] = Var{model: m, signed: int32(2 * (first + i))}
	}
	return vars
}

// Add requires the constraints to hold. A side rule on a [Plan] lapses at a stop that is skipped.
func (m *Model) Add(constraints ...Constraint) {
	for _, c := range constraints {
		m.add(m.lapsing(c))
	}
}

func (m *Model) add(c Constraint) {
	if c == nil {
		m.fail(fmt.Errorf("constraint %d is nil", len(m.constraints)+1))
		return
	}
	err := mistakeIn(c)
	if err == nil {
		err = m.Owns(c.Scope()...)
	}
	if err != nil {
		m.fail(fmt.Errorf("constraint %s: %w", Describe(c), err))
		return
	}
	m.constraints = append(m.constraints, c)
	m.changed()
}

// Constraints returns the model's constraints in the order they were added.
func (m *Model) Constraints() []Constraint { return slices.Clone(m.constraints) }

// Owns returns nil if each of vars is a variable of m, or a view of one that
// stays within ±[MaxValue]. Otherwise it says which is not.
func (m *Model) Owns(vars ...Var) error {
	for _, x := range vars {
		switch {
		case x.model == nil:
			return errors.New("a variable is the zero Var, which no model made")
		case x.model != m:
			return fmt.Errorf("variable %v belongs to another model", x)
		case x.offset == overflowed:
			return fmt.Errorf("view of %v: the constant added must lie within ±%d; put a larger one in a sum", x.base(), MaxValue)
		case x.offset != 0:
			if lo, hi := x.bounds(); !inRange(lo) || !inRange(hi) {
				return fmt.Errorf("view of %v: %w", x.base(), errOutOfRange)
			}
		}
	}
	return nil
}

// Err returns the first mistake made while building the model, or nil.
func (m *Model) Err() error {
	if m == nil {
		return errors.New("the model is nil")
	}
	if m.err != nil {
		return m.err
	}
	_, err := m.wishfulGoal()
	return err
}

func (m *Model) fail(err error) {
	if m.err == nil {
		m.err = err
		m.changed()
	}
}
