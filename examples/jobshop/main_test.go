package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/examples/internal/demo"
	"github.com/whittle/whittle/examples/internal/shop"
	"github.com/whittle/whittle/examples/internal/shop/shoptest"
)

func TestSample(t *testing.T) { shoptest.Solve(t, example, sample, shoptest.BruteForce) }

func TestMachinesFromOneAndATaskOfNoTime(t *testing.T) {
	shoptest.Solve(t, example, "2 2\n1 3 2 0\n2 4 1 1\n", shoptest.BruteForce)
}

func TestPublishedOptimum(t *testing.T) {
	shoptest.SolvePublished(t, example, "planning/jobshop/ft10.txt", 930)
}

func TestPublishedForms(t *testing.T) {
	for name, optimum := range map[string]int{"shop_taillard.txt": 34, "shop_plus_lines.txt": 41, "shop_uneven_jobs.txt": 36} {
		file, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(t, err)
		for _, text := range []string{
			string(file),
			"2024 week 12\r\n" + strings.ToUpper(strings.ReplaceAll(string(file), "\n", "\r\n\r\n")),
			strings.NewReplacer("Times", "times :", "Machines\n", "machines :\n", " ", "\t", "+++++++++++++++++++++++++++++", "++++ EOF ++++").Replace(string(file)),
		} {
			shoptest.Solve(t, example, text, func(shop.Shop) int { return optimum })
		}
	}
}

func TestEachInstanceOfACollection(t *testing.T) {
	const taillard = "Nb of jobs, Nb of Machines\n1 2 11 12 9 9\nTimes\n%d 4\nMachines\n2 1\n"
	const library = "+++\ninstance la0%d\n+++\n1x2 shop\n1 2\n2 %[1]d 1 4\n+++\n"
	for form, names := range map[string][]string{taillard: {"1", "2"}, library: {"la01", "la02"}} {
		var lines []demo.Line
		for line := range strings.Lines("A set of 2 instances\n" + fmt.Sprintf(form, 1) + fmt.Sprintf(form, 2)) {
			lines = append(lines, demo.Line{Words: strings.Fields(line)})
		}
		parts := split(lines)
		require.Len(t, parts, 2)
		for i, part := range parts {
			s, err := read(part.Lines)
			require.NoError(t, err)
			require.Equal(t, names[i], part.Name)
			require.Equal(t, [][]shop.Operation{{{Machines: []int{2}, Times: []int{i + 1}}, {Machines: []int{1}, Times: []int{4}}}}, s.Jobs)
		}
	}
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	want, err := example.Parse(strings.NewReader("2 2\n0 3 1 2\n1 4 0 1\n"))
	require.NoError(t, err)
	got, err := example.Parse(strings.NewReader("\ufeffWeek 12\r\n\r\n2;2;;\r\n0;3;1;2\r\n;;;\r\n1,4,\t0,1 # urgent"))
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func TestBadFiles(t *testing.T) {
	shoptest.Refuses(t, example, map[string]string{
		"":                                     "the file is empty",
		"title":                                "line 1: the file ends before the numbers of jobs and machines",
		"0 3 1 2 2 4":                          "line 1: expected the numbers of jobs and machines, but found 6 numbers",
		"2 jobs, 2 machines\n1 3 2 2\n2 4 1 1": "line 2: expected the numbers of jobs and machines, but found 4 numbers",
		"2000000 2":                            "line 1: there must be 1 to 100000 jobs and machines",
		"2 2\n0 3 1 2":                         "line 2: the file ends after 1 of its 2 jobs",
		"1 1\n0 3\n\n0 2":                      "line 4: there is more than the 1 jobs that line 1 announces",
		"1 2\nTimes\n3 4":                      `line 3: the file ends with no "Machines"`,
		"1 2\nTimes\n3 4\nMachines":            "line 4: 1 rows of times, but 0 of machines",
		"1 2\nTimes\n3 4\nMachines\n1":         "line 5: 1 machines, but line 3 has 2 times",
		"1 2 7 9 9\nprocessing times :\n3\n4":  "line 1: expected the numbers of jobs and machines, but found 5 numbers",
		"instance a\n1 1\n0 3\ninstance b\n1 1\n0 4": "choose one of the file's instances with -instance: a, b",
		"1 2\n0 3 1":                "line 2: the line ends with machine 1, and no time",
		"1 2\n0 3.5 1 2":            `line 2: "3.5" is not a whole number within ±2 billion`,
		"1 2\n0 -3 1 2":             "line 2: the time -3 is negative",
		"1 2\n0 3 5 2":              "line 2: there is no machine 5 among 2",
		"1 2\n0 3 2 2":              "line 2: there cannot be both a machine 0 and a machine 2 among 2",
		"1 2\n0 999999999 1 999999": "line 2: the times add up to more than 1000000000",
	})
}
