// Package demo is the command line that the planning examples share.
package demo

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// A Plan is a solution in the problem's own terms.
type Plan interface {
	fmt.Stringer
	SVG() string
}

// A Rounded plan comes from a model that rounds in favour of plans, so that its bounds and proofs hold.
type Rounded interface {
	// Objections returns constraints that the plan breaks, if it is not really possible.
	Objections() []csp.Constraint
}

// A Listed plan can be written as the published solutions to its problem are.
type Listed interface{ Sol() string }

// An Example reads an Instance, and makes a model with a way to get the plan from a solution.
type Example[Instance any, P Plan] struct {
	Sample string // the file to solve when none is given
	Read   func([]Line) (Instance, error)
	Model  func(Instance) (*csp.Model, func(csp.Solution) P)
	Split  func([]Line) []Part // if a file may hold several instances

	chosen string // among those
}

// A Part is the lines of one instance in a file.
type Part struct {
	Name  string
	Lines []Line
}

// Main runs the example on the program's arguments, until its time is up or it is interrupted.
func (e Example[Instance, P]) Main() {
	log.SetFlags(0)
	limit := flag.Duration("time", 10*time.Second, "stop with the best plan after this long")
	picture := flag.String("svg", "", "draw the plan in this `file`")
	workers := flag.Int("workers", 1, "threads to search with")
	var plan P
	var listing string
	if _, ok := Plan(plan).(Listed); ok {
		flag.StringVar(&listing, "sol", "", "write the plan to this `file`, as published solutions are")
	}
	if e.Split != nil {
		flag.StringVar(&e.chosen, "instance", "", "solve the one of this `name`, if the file holds several")
	}
	flag.Parse()
	if flag.NArg() > 1 {
		log.Fatalf("%q follows the file: give one file, after the flags", flag.Arg(1))
	}
	if err := errors.Join(checkOutput("svg", *picture), checkOutput("sol", listing)); err != nil {
		log.Fatal(err)
	}
	instance, err := e.open(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	ctx, cancel := context.WithTimeout(ctx, *limit)
	plan, err = e.Solve(ctx, instance, search.Options{Workers: *workers}, os.Stdout)
	cancel()
	stop()
	if err == nil && *picture != "" {
		err = os.WriteFile(*picture, []byte(plan.SVG()), 0o666)
	}
	if err == nil && listing != "" {
		err = os.WriteFile(listing, []byte(Plan(plan).(Listed).Sol()), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// checkOutput refuses to replace a file of another type, as "-svg FILE" would if FILE were meant as the input.
func checkOutput(extension, path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !strings.EqualFold(filepath.Ext(path), "."+extension) {
		return fmt.Errorf("-%s would overwrite %s, whose name does not end in .%[1]s", extension, path)
	}
	return nil
}

func (e Example[Instance, P]) open(path string) (instance Instance, err error) {
	if path == "" {
		return e.Parse(strings.NewReader(e.Sample))
	}
	file, err := os.Open(path)
	if err != nil {
		return instance, err
	}
	defer file.Close()
	instance, err = e.Parse(file)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return instance, err
}

// Parse reads an instance.
func (e Example[Instance, P]) Parse(r io.Reader) (instance Instance, err error) {
	lines, err := readLines(r)
	if err != nil {
		return instance, err
	}
	if e.Split != nil {
		lines, err = choose(e.Split(lines), e.chosen)
	}
	if err != nil {
		return instance, err
	}
	return e.Read(lines)
}

func choose(parts []Part, name string) ([]Line, error) {
	var names []string
	for _, part := range parts {
		if strings.EqualFold(part.Name, name) || name == "" && len(parts) == 1 {
			return part.Lines, nil
		}
		names = append(names, part.Name)
	}
	return nil, fmt.Errorf("choose one of the file's instances with -instance: %.1000s", strings.Join(names, ", "))
}

// Solve minimises. It prints each better value, then the best plan, and last that plan's value with the proved bound.
func (e Example[Instance, P]) Solve(ctx context.Context, instance Instance, options search.Options, out io.Writer) (plan P, err error) {
	m, planOf := e.Model(instance)
	var best csp.Solution
	var standing search.Standing
	// improve goes on from the best plan, until the search ends or a plan meets with objections.
	improve := func() ([]csp.Constraint, error) {
		solver, err := search.NewContext(ctx, m, options)
		if err != nil {
			return nil, err
		}
		for solution := range solver.Solutions(ctx) {
			next, now := planOf(solution), solver.Standing()
			if rounded, ok := Plan(next).(Rounded); ok && len(rounded.Objections()) > 0 {
				return rounded.Objections(), nil
			}
			if !standing.Found || now.Best < standing.Best {
				plan, best, standing = next, solution, now
				fmt.Fprintln(out, now)
			}
		}
		standing.Bound = max(standing.Bound, solver.Standing().Bound)
		return nil, solver.Err()
	}
	objections, err := improve()
	for ; len(objections) > 0; objections, err = improve() {
		m.Add(objections...)
		if standing.Found {
			options.Hint = nil
			for _, x := range m.Vars() {
				options.Hint = append(options.Hint, x.Eq(best.Value(x)))
			}
		}
	}
	switch {
	case !standing.Found && err == nil:
		return plan, errors.New("no plan is possible")
	case !standing.Found:
		return plan, fmt.Errorf("no plan was found: %w", err)
	case err != nil && ctx.Err() == nil && !errors.Is(err, search.ErrNodeLimit):
		return plan, err
	}
	_, err = fmt.Fprintf(out, "%vobjective %d bound %d\n", plan, standing.Best, standing.Bound)
	return plan, err
}

// Colour returns the i-th of a series of colours that are easy to tell apart.
func Colour(i int) string {
	const goldenAngle = 137 // degrees
	return fmt.Sprintf("hsl(%d,65%%,%d%%)", i*goldenAngle%360, 50+i%3*10)
}
