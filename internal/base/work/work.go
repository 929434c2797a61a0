// Package work measures time in a way that repeats exactly, so that strategies can take
// fair turns and a run on one worker still gives the same answers every time.
//
// Code only counts what it does, as one of four kinds of operation. What each kind
// costs is said here and nowhere else.
package work

// The cost of each kind of operation, in steps.
const (
	readCost   = 5
	changeCost = 16
	buildCost  = 64
)

// A Meter counts operations. The zero Meter has counted none.
type Meter struct{ steps, reads, changes, builds int64 }

// Step counts turns of a tight loop over memory that lies together.
func (m *Meter) Step(n int) { m.steps += int64(n) }

// Read counts things that were looked up by an index or a pointer: a watch, a domain, an edge.
func (m *Meter) Read(n int) { m.reads += int64(n) }

// Change counts things that were updated, sorted or drawn at random.
func (m *Meter) Change(n int) { m.changes += int64(n) }

// Build counts things that were allocated or hashed, as compiling does.
func (m *Meter) Build(n int) { m.builds += int64(n) }

// Work returns all that was counted, in units of one change.
func (m *Meter) Work() int64 {
	return (m.steps + readCost*m.reads + changeCost*m.changes + buildCost*m.builds) / changeCost
}
