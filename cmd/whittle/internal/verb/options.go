package verb

import (
	"fmt"
	"time"

	"github.com/whittle/whittle/cmd/whittle/internal/cluster"
	"github.com/whittle/whittle/cmd/whittle/internal/draw/booklet"
	"github.com/whittle/whittle/cmd/whittle/internal/menu"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/search"
	"github.com/whittle/whittle/search/local"
)

// Options are the flags that several verbs share.
type Options struct {
	Settings problem.Settings
	Format   string
	Paper    booklet.Paper
	Workers  int // 0 until the default is chosen
	Timeout  time.Duration
	Seed     int64
	Stats    bool

	Algorithm Algorithm
	Search    search.Options // the orders, learning, AC-3 and the node limit
	Places    []string
	All       bool
	Limit     int64 // 0 for none

	Shard      cluster.Shard
	Checkpoint string // a file's name
}

// An Algorithm is a complete search or a local one.
type Algorithm struct {
	complete search.Algorithm
	isLocal  bool
	local    local.Algorithm
}

// IsAuto reports whether it is the default search.
func (a Algorithm) IsAuto() bool { return a == Algorithm{} }

// IsLocal reports whether it is a local search.
func (a Algorithm) IsLocal() bool { return a.isLocal }

func (a Algorithm) isTextbook() bool { return a.complete != search.Auto }

func (a Algorithm) String() string { return Algorithms.NameOf(a) }

// Algorithms names the algorithms.
var Algorithms = menu.Menu[Algorithm]{
	{Name: "auto", Value: Algorithm{}},
	{Name: "brute", Value: Algorithm{complete: search.Brute}},
	{Name: "backtrack", Value: Algorithm{complete: search.Backtracking}},
	{Name: "backjump", Value: Algorithm{complete: search.Backjumping}},
	{Name: "forward", Value: Algorithm{complete: search.ForwardChecking}},
	{Name: "mac", Value: Algorithm{complete: search.MAC}},
	{Name: "min-conflicts", Value: Algorithm{isLocal: true, local: local.MinConflicts}},
	{Name: "anneal", Value: Algorithm{isLocal: true, local: local.Annealing}},
	{Name: "threshold", Value: Algorithm{isLocal: true, local: local.ThresholdAccepting}},
}

// wanted returns how many solutions to find, or 0 for all.
func (o *Options) wanted() int64 {
	if o.All || o.Limit > 0 {
		return o.Limit
	}
	return 1
}

// needComplete refuses local search for a task that must see every solution.
func (a Algorithm) needComplete(task string) error {
	if a.isLocal {
		return fmt.Errorf("%s finds one solution and proves nothing, so it cannot %s", a, task)
	}
	return nil
}
