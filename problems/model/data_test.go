package model_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/model"
	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/search"
)

const queens = `let n = 8
q[1..n] in 1..n
for i in 1..n, j in i+1..n: q[i] != q[j] and abs(q[i] - q[j]) != j - i`

// work counts all the solutions, and returns their number, the nodes and the checks.
func work(t *testing.T, p *model.Problem, algorithm search.Algorithm) [3]int64 {
	t.Helper()
	m, err := model.NewPlainModel(p)
	require.NoError(t, err)
	return workOn(t, m.Model, algorithm)
}

func workOn(t *testing.T, m *csp.Model, algorithm search.Algorithm) [3]int64 {
	t.Helper()
	s, err := search.New(m, search.Options{Algorithm: algorithm})
	require.NoError(t, err)
	count, err := s.Count(t.Context(), 0)
	require.NoError(t, err)
	return [3]int64{count, s.Stats().Nodes, s.Stats().Checks}
}

func TestTypedQueensCountLikeTheTextbook(t *testing.T) {
	for n, want := range map[string][8]int64{ // solutions; nodes and checks of backtrack, backjump and forward; nodes of MAC
		"4": {2, 60, 84, 60, 84, 16, 76, 10},
		"6": {4, 894, 2016, 812, 1828, 130, 964, 44},
		"8": {92, 15720, 46752, 13762, 41128, 1724, 13024, 768},
		"9": {352, 72378, 243009, 63621, 214510, 7031, 55326, 3137},
	} {
		p, err := model.Parse(queens, model.Override{Name: "n", Value: n})
		require.NoError(t, err)
		back, jump, forward, mac := work(t, p, search.Backtracking), work(t, p, search.Backjumping), work(t, p, search.ForwardChecking), work(t, p, search.MAC)
		assert.Equal(t, want, [8]int64{mac[0], back[1], back[2], jump[1], jump[2], forward[1], forward[2], mac[1]}, "n = %s", n)
	}
}

func TestTypedQueensCountLikeTheBuiltInOnes(t *testing.T) {
	for n := 4; n <= 7; n++ {
		p, err := model.Parse(queens, model.Override{Name: "n", Value: strconv.Itoa(n)})
		require.NoError(t, err)
		builtIn, err := nqueens.NewModel(&nqueens.Board{Size: n})
		require.NoError(t, err)
		for algorithm := search.Backtracking; algorithm <= search.MAC; algorithm++ {
			assert.Equal(t, workOn(t, builtIn.Model, algorithm), work(t, p, algorithm), "n = %d", n)
		}
	}
}

func TestTypedQueensNeedNoHelperVariables(t *testing.T) {
	for _, diagonals := range []string{"abs(q[i] - q[j]) != j - i", "j - i != |q[j] - q[i]|", "(q[i] - q[j])^2 != (i - j)^2"} {
		p := mustParse(t, "q[1..7] in 1..7\nfor i in 1..7, j in i+1..7: q[i] != q[j] and "+diagonals)
		m, err := model.NewModel(p)
		require.NoError(t, err)
		assert.Len(t, m.Vars(), 7, diagonals)
		assert.Len(t, answers(t, p, model.NewModel, search.Auto), 40, diagonals)
	}
}

func TestEachPassIsTheLineWrittenOut(t *testing.T) {
	looped := mustParse(t, "x[1..4] in 1..4\nfor i in 1..2: x[i] + x[i+1] > x[i+2] and x[i] != i\nfor i in {1, 3} where i > 1: x[i] < x[4]")
	written := mustParse(t, "x[1], x[2], x[3], x[4] in 1..4\nx[1] + x[2] > x[3] and x[1] != 1\nx[2] + x[3] > x[4] and x[2] != 2\nx[3] < x[4]")
	for algorithm := search.Brute; algorithm <= search.MAC; algorithm++ {
		assert.Equal(t, work(t, written, algorithm), work(t, looped, algorithm))
	}
	m, err := model.NewPlainModel(looped)
	require.NoError(t, err)
	assert.Equal(t, "line 2 (x[2] + x[2+1] > x[2+2] and x[2] != 2)", fmt.Sprint(m.Constraints()[1]))
}

func TestDataAndLoops(t *testing.T) {
	checkAnswers(t, map[string]string{
		"let size = [5, 4, 6]\ntake[1..3] in 0, 1\nsum(size[i] * take[i] for i in 1..3) = 10":                      "0 1 1",
		"let Items = {a, b}\nlet size[Items] = [5, 4]\nt[Items] in 0..1\nsum(size[i]*t[i] for i in Items) = 4":     "0 1",
		"let Items = A, B\nlet size[Items] = 5, 4\nItems in 0..1\nsum(size[i]*i for i in Items) = 5":               "1 0",
		"x[1..2, 0..1] in 1..2\nfor r in 1..2: alldifferent(x[r, c] for c in 0..1)\nx[1][0] < x[2,0]":              "1 2 2 1",
		"x[1..2, 1..2] in 0..1\nsum(x[1..2, 2]) = 2\nmax(x[1]) = min(x[2]) and sum(x) = 3":                         "0 1 1 1",
		"let R = {WA, NT}\nlet B = {(WA, NT)}\nc[R] in red, green\nfor (a, b) in B: c[a] != c[b]":                  "red green|green red",
		"let B = {(WA, NT)}\nlet C = {green, red}\nWA, NT in C\nfor (a, b) in B: a < b":                            "green red",
		"let late = {Tue, Wed}\nX in Mon, Tue, Wed\nX not in late":                                                 "Mon",
		"let ok = {(1, a), (2, b)}\nN in 1..3\nX in a, b\n(N, X) in ok":                                            "1 a|2 b",
		"let ok = [[1, 2], [2, 2]]\nx[1..2] in 1..2\nx not in ok":                                                  "1 1|2 1",
		"let E = {(1, 2)}\nx[1..2] in 1..2\nfor i, j in 1..2 where (i, j) in E: x[i] > x[j]":                       "2 1",
		"let size = [5, 4, 6]\nA in 1..3\nsize[A] > 4":                                                             "1|3",
		"p[1..3] in 1..3\nfor i in 1..3: p[p[i]] = i mod 3 + 1":                                                    "3 1 2",
		"let d = [[0, 7], [3, 0]]\nA, B in 1..2\nd[A, B] = 3":                                                      "2 1",
		"let D = {Mon, Tue, Wed}\nlet cost[D] = [3, 1, 2]\nX in Mon, Wed\ncost[X] = 2":                             "Wed",
		"let name = [ann, bob]\nA in 1..2\nname[A] = bob":                                                          "2",
		"x[1..3] in 1..3\nproduct(x) = 9\ncount(x, 3) = 2\ncount(x[i] > x[i+1] for i in 1..2) = 0":                 "1 3 3",
		"x[1..2] in 0..1\nany(x[i] = 1 for i in 1..2) and not all(x)\nx[1]":                                        "1 0",
		"x[1..3] in 1..3\nfor i in 1..3: i < 3 -> x[i] < x[i+1]":                                                   "1 2 3",
		"x[1..3] in 1..3\nx[i] < x[i+1] for i in 1..2":                                                             "1 2 3",
		"x[1..2] in 1..3\nfor i in 1..2:\n  x[i] > 1\n  for j in 1..i-1:\n    x[j] < x[i]\nx[1] < 3":               "2 3",
		"x[1..2] in 0..9\nFor each i = 1 to 2: x[i] in {2*i}\nforall i in {1}:\nx[i] > 0":                          "2 4",
		"d[1..2] in 0..9\nsum(d[i] * 10^(2-i) for i in 1..2) = 42":                                                 "4 2",
		"q[1], q[2] in 1..2\nfor i in 1..1: q[i] < q[i+1]":                                                         "1 2",
		"A in 1..n\nlet k = 2\nlet n = k^2 - 1\nA in {i for i in 1..n if i mod 2 = 1}":                             "1|3",
		"let W = {cat, ox, tap}\nw[1..2] in {v for v in W where length(v) = 3}\nletter(w[1], 3) = letter(w[2], 1)": "cat tap",
		"A in 1..2\nsum(i for i in 1..A_) = 0\nlet A_ = 0\nA = product(i for i in 1..A_)":                          "1",
		"for i in 1..2: q[i] in 1..i\nfor i in 2..2: q[i] in 2..5":                                                 "1 2",
		"for i in 1..2: q[i] in i..5\nq[1..2] in 1..2\nq[1] != q[2]":                                               "1 2",
		// No word is reserved.
		"for, let, where in 1..3\nfor < let\nlet < where":                                          "1 2 3",
		"count, product, all, each in 1..2\ncount(count = 1) = 0\nproduct(product, all, each) = 1": "2 1 1 1",
		"let it be\nlet_ in for, where\nlet_ != for":                                               "where",
		"Timetable for Monday\nD, X in 1..2\nD = {1}\nX = [2]":                                     "1 2",
		"for all\nx[01] in a[1], a[2]\nx[01] != a[1]":                                              "a[2]",
	})
}

func TestMistakesInDataAndLoops(t *testing.T) {
	for text, want := range map[string]string{
		"for i in 1..n: x[i] < x[i+1]":           "3: column 23: x[4] is out of range: that index runs over 1..3 (with i = 3)",
		"sum(x[i*j] for i, j in 1..2) = 1":       "3: column 5: x[4] is out of range: that index runs over 1..3 (with i = 2, j = 2)",
		"x[4] in 1..2":                           "3: column 1: x[4] is out of range",
		"x[0] = 1":                               "3: column 1: x[0] is out of range",
		"x[1, 1] = 1":                            "x[1,1] is out of range: it has too many indices",
		"x[x[1] + 1] = 1":                        "x[4] is out of range: that index runs over 1..3, and the variable here may lie outside that",
		"x = 1":                                  `3: column 1: "x" is a list`,
		"x(1) = 1":                               "an index stands in square brackets",
		"X[1] = 1":                               `"X[1]" is not declared, but "x`,
		"x[i] = 1":                               `3: column 3: "i" is not declared`,
		"y[1..m] in 1..2":                        `3: column 6: a range runs between numbers, and "m" is none`,
		"y[3..n-1] in 1..2":                      "none may be empty",
		"y in 1-n":                               "a list holds numbers, ranges such as 1..4",
		"n in 1..2":                              `"n" has a let, so it cannot be a variable too`,
		"let n = 4":                              `"n" has a let already`,
		"let a = b\nlet b = 1":                   `4: column 5: "b" is used by an earlier let`,
		"let a = 1, b = 2":                       "each let needs a line of its own",
		"let a = 1 / (n - 3)":                    "this divides by zero",
		"let a = [1,000, 2]":                     "write a number without commas",
		"let a[1..n] = [1, 2]":                   `"a" needs a list of 3 here`,
		"for i in 1..x[1]: x[i] = 1":             "3: column 13: this must be known before the search",
		"for i in 1..n where x[i] > 1: x[i] = 2": "3: column 21: this must be known before the search",
		"for n in 1..2: x[n] = 1":                `"n" has a meaning already`,
		"for i in 1..n x[i] = 1":                 `"for" cannot start a line like this: a loop is written`,
		"for i in n: x[i] = 1":                   "a loop runs over a range such as 1..n, or a list",
		"for i in 1..n:":                         "the loop has no constraint",
		"for (a, b) in {(1, 2), (3)}: x[a] = b":  "takes 2 values from each entry",
		"let B = {(A, Bb)}\nA, C in r, g\nfor (a, b) in B: a != b": `3: column 14: "Bb" is not declared as a variable, or as a value of one (with a = A, b = Bb)`,
		"sum(1..1000000000) = x[1]":                                "the loops and lists here would take more than the limit",
		"let t = x[1] + 1":                                         "a let can compute with no variable",
		"y[1..100000, 1..100000] in 1..2":                          "a model may have 1000000 variables",
	} {
		_, err := model.Parse("let n = 3\nx[1..n] in 1..n\n" + text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAMistakeHasItsPlaceAsFields(t *testing.T) {
	_, err := model.Parse("é in 1..2\n\n1. é ≠ z")
	mistake, ok := errors.AsType[*model.Mistake](err)
	require.True(t, ok)
	assert.Equal(t, [2]int{3, 8}, [2]int{mistake.Line, mistake.Column})
}

func TestOverrides(t *testing.T) {
	read := func(overrides ...model.Override) (seen []string) {
		const text = "# T\nlet n = 2\nlet k = n + 1\nlet S = 1..2\nx[1..k] in S\nx[n] > 0"
		for p, err := range model.ReadWith(t.Context(), strings.NewReader(text), problems.ReadOptions{}, overrides...) {
			if err != nil {
				return append(seen, err.Error())
			}
			seen = append(seen, fmt.Sprint(p.Name, ": ", p.Arrays[0].Size(), p.Variables[0].Domain, p.Overrides))
		}
		return seen
	}
	type set = model.Override
	assert.Equal(t, []string{"T, n = 4: 5 {1,2} [{n 4}]"}, read(set{"n", "4"}))
	assert.Equal(t, []string{"T, S = 3..4: 3 {3,4} [{S 3..4}]"}, read(set{"S", "3..4"}), "a list takes a range whole")
	assert.Equal(t, []string{
		"T, n = 1, k = 1: 1 {1,2} [{n 1} {k 1}]", "T, n = 1, k = 2: 2 {1,2} [{n 1} {k 2}]", "T, n = 2, k = 2: 2 {1,2} [{n 2} {k 2}]",
	}, read(set{"k", "n..2"}, set{"n", "1,2"}))
	for override, want := range map[set]string{
		{"N", "4"}: `"N" cannot be set: the model's lets are n, k, S`, {"n", "four"}: "it needs a number", {"n", "4.5"}: "only whole numbers",
		{"n", "4-8"}: "a range is written 4..8", {"n", "9..4"}: "the range is empty", {"n", ""}: "there is no value", {"S", "3"}: "it needs a list", {"n", "1..99999999"}: "a sweep has from 1 to",
		{"n", "0"}: "x[0] is out of range: that index runs over 1..1 (with n = 0)",
	} {
		assert.Contains(t, read(override)[0], want)
	}
}

func TestVariablesAsIndicesAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 7))
		var d [3][3]int
		for i := range 9 {
			d[i/3][i%3] = r.IntN(7) - 3
		}
		text := fmt.Sprintf("let d = %s\nx[1..3] in 1..3\nA in 1, 3\nd[x[A], x[x[2]]] + d[A, (x[1] - A) mod 3 + 1] >= x[4 - A] - 2", strings.ReplaceAll(fmt.Sprint(d), " ", ", "))
		var want [][]int
		for i := range 54 {
			x, a := []int{i/18 + 1, i/6%3 + 1, i/2%3 + 1}, 1+i%2*2
			if d[x[a-1]-1][x[x[1]-1]-1]+d[a-1][(x[0]-a+3)%3] >= x[3-a]-2 {
				want = append(want, append(x, a))
			}
		}
		p := mustParse(t, text)
		require.Equal(t, want, answers(t, p, model.NewModel, search.Auto), text)
		require.Equal(t, want, answers(t, p, model.NewPlainModel, search.MAC), text)
	}
}

func TestDivisionRoundsDown(t *testing.T) {
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 9))
		lo, divisors := r.IntN(30)-20, r.IntN(9)-7
		text := fmt.Sprintf("A in %d..%d\nB in %d..%d\nQ, R in -30..30\nQ = A / B\nR = A %s B", lo, lo+12, divisors, divisors+r.IntN(2)*5, []string{"mod", "%"}[seed%2])
		p := mustParse(t, text)
		var want [][]int
		for a := lo; a <= lo+12; a++ {
			for b := range p.Variables[1].Domain.All() {
				for q := -30; q <= 30; q++ { // the remainder has the divisor's sign, and is smaller
					if rest := a - q*b; 0 <= rest && rest < b || b < rest && rest <= 0 {
						want = append(want, []int{a, b, q, rest})
					}
				}
			}
		}
		require.Equal(t, want, answers(t, p, model.NewModel, search.Auto), text)
		require.Equal(t, want, answers(t, p, model.NewPlainModel, search.ForwardChecking), text)
	}
}
