// Package propagatetest checks the propagation of a constraint against brute force.
//
// Give [Check] a function that makes small random cases of the constraint. The
// constraint's test, Holds, is taken as the truth. Each case is run on its own,
// under a condition, and reified, through a full search and then through random
// decisions and backjumps, to see that
//
//   - no solution is lost, and none is invented;
//   - as much is removed as [Options] claims;
//   - running the propagator again at a fixpoint removes nothing, so it watches enough;
//   - after undoing many levels, the same decisions give the same domains;
//   - every reason was true when it was given, and implies its removal or failure.
package propagatetest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/whittle/whittle/csp"
	_ "github.com/whittle/whittle/propagate" // provides the engine
)

// A Strength is how much a propagator claims to remove. It is checked on the
// cases in which no variable appears twice.
type Strength uint8

// The strengths.
const (
	// Sound claims nothing but that only impossible values go.
	Sound Strength = iota
	// Bounds claims that each variable's least and greatest value are part of a
	// solution in which the others take integers within their bounds.
	Bounds
	// Domain claims that each value left is part of a solution.
	Domain
)

// Options adjust a [Check]. The zero Options are ready to use.
type Options struct {
	_ [0]func() // so that fields of any type can be added

	Strength Strength
	Cases    int // 100 if 0
	Seed     uint64
}

// maxAssignments limits the brute force on one case.
const maxAssignments = 1 << 20

// Check tests the constraints that build makes, and describes the first fault
// it finds, with the domains and decisions that show it. A case may have up to
// 2²⁰ assignments; a few thousand are quick. The same seed gives the same cases.
func Check(build func(*Case) csp.Constraint, options Options) error {
	if build == nil || options.Cases < 0 || options.Strength > Domain {
		return fmt.Errorf("propagatetest: Check needs a function, and valid options, not %+v", options)
	}
	for i := range cmp.Or(options.Cases, 100) {
		for _, use := range []string{plain, implied, reified} {
			c := newCase(rand.New(rand.NewPCG(options.Seed, uint64(i))))
			con := build(c)
			if err := checkCase(c, con, use, options.Strength); err != nil {
				return fmt.Errorf("case %d, %s %s, with %s: %w", i, csp.Describe(con), use, describeDomains(c.Model), err)
			}
		}
	}
	return nil
}

// The ways to use a constraint.
const (
	plain   = "on its own"
	implied = "implied by the last variable"
	reified = "reified by the last variable"
)

func checkCase(c *Case, con csp.Constraint, use string, strength Strength) error {
	m := c.Model
	switch use {
	case implied:
		con = csp.Implies(m.BoolVar("condition").True(), con)
	case reified:
		con = csp.Iff(m.BoolVar("truth").True(), con)
	}
	m.Add(con)
	if err := m.Err(); err != nil {
		return err
	}
	if use != plain || repeatsVariable(con.Scope()) {
		strength = Sound
	}
	t, err := newTrial(m, strength, use == plain, c.Rand)
	if err != nil {
		return err
	}
	return t.run()
}

func repeatsVariable(scope []csp.Var) bool {
	seen := map[int]bool{}
	for _, x := range scope {
		if seen[x.Index()] && x.Domain().Size() > 1 {
			return true
		}
		seen[x.Index()] = true
	}
	return false
}

func describeDomains(m *csp.Model) string {
	var parts []string
	for _, x := range m.Vars() {
		parts = append(parts, fmt.Sprintf("%v in %v", x, x.Domain()))
	}
	return strings.Join(parts, ", ")
}
