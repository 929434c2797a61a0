package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/model"
	"github.com/whittle/whittle/search"
)

func mustParse(t *testing.T, text string) *model.Problem {
	t.Helper()
	p, err := model.Parse(text)
	require.NoError(t, err, text)
	return p
}

type modeller func(*model.Problem) (*model.Model, error)

func answers(t *testing.T, p *model.Problem, newModel modeller, algorithm search.Algorithm) (all [][]int) {
	t.Helper()
	m, err := newModel(p)
	require.NoError(t, err)
	m.Satisfy()
	s, err := search.New(m.Model, search.Options{Algorithm: algorithm})
	require.NoError(t, err)
	for solution := range s.Solutions(t.Context()) {
		all = append(all, m.Answer(solution))
	}
	require.NoError(t, s.Err())
	slices.SortFunc(all, slices.Compare)
	return all
}

func TestSevenQueensAsPairsCountsLikeTheTextbook(t *testing.T) {
	text := "Q1, Q2, Q3, Q4, Q5, Q6, Q7 in 1..7\n"
	for j := 2; j <= 7; j++ {
		for i := 1; i < j; i++ {
			text += fmt.Sprintf("Q%d != Q%d and abs(Q%[1]d - Q%[2]d) != %d\n", i, j, j-i)
		}
	}
	m, err := model.NewPlainModel(mustParse(t, text))
	require.NoError(t, err)
	s, err := search.New(m.Model, search.Options{Algorithm: search.ForwardChecking})
	require.NoError(t, err)
	count, err := s.Count(t.Context(), 0)
	require.NoError(t, err)
	assert.Equal(t, []int64{40, 463, 3338}, []int64{count, s.Stats().Nodes, s.Stats().Checks})
}

// A phrase is random text, and what it means, worked out apart from the package.
type phrase struct {
	text  string
	value func(v []int) (n int, defined bool)
}

func (p phrase) holds(v []int) bool {
	n, _ := p.value(v)
	return n == 1
}

func condition(text string, holds func(v []int) bool) phrase {
	return phrase{"(" + text + ")", func(v []int) (int, bool) {
		if holds(v) {
			return 1, true
		}
		return 0, true
	}}
}

func relation(format string, a, b phrase, holds func(x, y int) bool) phrase {
	return condition(fmt.Sprintf(format, a.text, b.text), func(v []int) bool {
		x, okX := a.value(v)
		y, okY := b.value(v)
		return okX && okY && holds(x, y)
	})
}

type author struct{ *rand.Rand }

func (r author) number(depth int) phrase {
	switch i, k := r.IntN(4), r.IntN(7)-2; {
	case depth == 0 && i < 3:
		return phrase{"ABC"[i : i+1], func(v []int) (int, bool) { return v[i], true }}
	case depth == 0:
		return phrase{fmt.Sprintf("(%d)", k), func([]int) (int, bool) { return k, true }}
	case k == 0:
		return r.condition(depth - 1)
	}
	a, b := r.number(r.IntN(depth)), r.number(r.IntN(depth))
	operations := []struct {
		format string
		apply  func(x, y int) int
	}{
		{"(%s / %s)", func(x, y int) int { return int(math.Floor(float64(x) / float64(y))) }},
		{"(%s mod %s)", func(x, y int) int { return (x%y + y) % y }},
		{"(%s + %s)", func(x, y int) int { return x + y }},
		{"(-%s - 2*%s)", func(x, y int) int { return -x - 2*y }},
		{"(%s × %s)", func(x, y int) int { return x * y }},
		{"(-%s^2 + %s)", func(x, y int) int { return y - x*x }},
		{"abs(%s - %s)", func(x, y int) int { return max(x-y, y-x) }},
		{"min(%s, %s)", func(x, y int) int { return min(x, y) }},
		{"max(%s, 1, %s)", func(x, y int) int { return max(x, y, 1) }},
	}
	i := r.IntN(len(operations))
	return phrase{fmt.Sprintf(operations[i].format, a.text, b.text), func(v []int) (int, bool) {
		x, okX := a.value(v)
		y, okY := b.value(v)
		if !okX || !okY || i < 2 && y == 0 {
			return 0, false
		}
		return operations[i].apply(x, y), true
	}}
}

func (r author) condition(depth int) phrase {
	if depth > 0 && r.IntN(3) == 0 {
		a, b := r.condition(depth-1), r.condition(depth-1)
		return []phrase{
			relation("%s and not %s", a, b, func(x, y int) bool { return x > y }),
			relation("not %s or %s", a, b, func(x, y int) bool { return x <= y }),
			relation("%s -> %s", a, b, func(x, y int) bool { return x <= y }),
			relation("%s iff %s", a, b, func(x, y int) bool { return x == y }),
		}[r.IntN(4)]
	}
	a, b := r.number(r.IntN(depth+1)), r.number(r.IntN(depth+1))
	return []phrase{
		relation("%s = %s", a, b, func(x, y int) bool { return x == y }),
		relation("%s ≠ %s", a, b, func(x, y int) bool { return x != y }),
		relation("%s < %s ≤ 3", a, b, func(x, y int) bool { return x < y && y <= 3 }),
		relation("abs(%s - %s) != 1", a, b, func(x, y int) bool { return x-y != 1 && y-x != 1 }),
		relation("2 > abs(%s + %s)", a, b, func(x, y int) bool { return -2 < x+y && x+y < 2 }),
		relation("abs(%s - %s) > 1", a, b, func(x, y int) bool { return x-y > 1 || y-x > 1 }),
		relation("%s >= %s", a, b, func(x, y int) bool { return x >= y }),
		relation("%s * 3000000000 > %s * 2999999999", a, b, func(x, y int) bool { return int64(x)*3000000000 > int64(y)*2999999999 }),
		relation("%s + %s in {-1, 1..3}", a, b, func(x, y int) bool { return x+y == -1 || x+y >= 1 && x+y <= 3 }),
		relation("(%s, %s) in {(0, 1), (1, -1), (2, 2)}", a, b, func(x, y int) bool { return slices.Contains([][2]int{{0, 1}, {1, -1}, {2, 2}}, [2]int{x, y}) }),
		relation("alldifferent(%s, 1 - %s)", a, b, func(x, y int) bool { return x != 1-y }),
	}[r.IntN(11)]
}

func TestRandomTextsAgreeWithBruteForce(t *testing.T) {
	r, solvable := author{rand.New(rand.NewPCG(18, 1))}, 0
	const texts = 600
	for range texts {
		first, second, goal := r.condition(3), r.condition(1), r.number(2)
		text := fmt.Sprintf("A, B in -2..2\nC in 0, 1, 3\n%s\n%s\nmaximise %s\n", first.text, second.text, goal.text)
		var want, best [][]int
		top := -csp.MaxValue
		for i := range 5 * 5 * 3 {
			v := []int{i/15 - 2, i/3%5 - 2, []int{0, 1, 3}[i%3]}
			score, defined := goal.value(v)
			if !defined || !first.holds(v) || !second.holds(v) {
				continue
			}
			if score > top {
				top, best = score, nil
			}
			if score == top {
				best = append(best, v)
			}
			want = append(want, v)
		}
		p := mustParse(t, text)
		require.Equal(t, want, answers(t, p, model.NewModel, search.Auto), text)
		for algorithm := search.Auto; algorithm <= search.MAC; algorithm++ {
			require.Equal(t, want, answers(t, p, model.NewPlainModel, algorithm), "algorithm %d on\n%s", algorithm, text)
		}
		plain, err := model.NewPlainModel(p)
		require.NoError(t, err)
		require.Len(t, plain.Vars(), 3, "no helper variable in\n%s", text)
		if want == nil {
			continue
		}
		solvable++
		m, err := model.NewModel(p)
		require.NoError(t, err)
		result, err := search.Solve(t.Context(), m.Model, search.Options{})
		require.NoError(t, err)
		require.Equal(t, int64(top), p.Score(m.Answer(result.Solution)), text)
		require.Equal(t, best, answers(t, p.Within(int64(top)), model.NewPlainModel, search.Backtracking), text)
		require.Equal(t, best, answers(t, p.Within(int64(top)), model.NewModel, search.Auto), text)
	}
	assert.Greater(t, solvable, texts/3)
}

func TestWaysToType(t *testing.T) {
	checkAnswers(t, map[string]string{
		"A, B in 1..2; \r\nA <> B; # differ\r\n":                                          "1 2|2 1",
		"\ufeffA == B + 1\n\nA, B ∈ {1…3}\nB not in [2]":                                  "2 1",
		"A, B in 1..3\nnot A = 1 and not A = 2 or B > 5\nNOT B < 3":                       "3 3",
		"A, B in 1..4\n|A − B| = 3 | |A| = 9, A < B":                                      "1 4",
		"A, B in 1..4\n|A - B| in {3} and A < B":                                          "1 4",
		"a, b, c in 1..5\na² + b**2 = c^2 /\\\n a < b":                                    "3 4 5",
		"A in 1..9\n2*A^2 = 18 - -0":                                                      "3",
		"A in 0..3\nA = 0 or 6 / A = 3":                                                   "0|2",
		"OR, IN in red, in\nOR != IN AND IN = in":                                         "red in",
		"q[1], 1A in 9am, \"<b> #1\"\nq[1] = '<b> #1'\n1A != q[1]":                        "<b> #1 9am",
		"P, Q in true, false\nP -> Q\nP or Q\nP + Q < 2":                                  "false true",
		"X in Mon, Tue, Wed\nY in Wed, Tue\nX > Y":                                        "Wed Tue",
		"X in a, b\nN in 1..3\n(X, N) in (a, 1),\n (b, 2), (b, 3)\n(X, N) ∉ {\n(b, 3)\n}": "a 1|b 2",
		"X, N in 1..2\n(X, N) in (1, 2)":                                                  "1 2",
		"A in cat, dog\nt in tip, gap\nletter(A, 3) = letter(t, 1)\nletter(t, 2) = a":     "dog gap",
		"A, B in 1..3\nall_different([A, B])\nA, B in 2, 3\nsum(A, B, A) = 7":             "2 3",
		"A, B in 99999..100000\nA*B*A = 1000000000000000":                                 "100000 100000",
		"A in 1..2\n1 > 2": "",
		"Exercise 3\n// two\n% more\nx₁ in 1 to 2, x₂ in {1, 3}\nx₂ ⩽ x₁": "1 1|2 1",
		"P\nP in true, false": "true",
		"A, B in 1..2\nif A = 1 then B = 2\nIf (A = 2) then\n B in [1, 2] and B < 2\nmaximize: A": "1 2|2 1",
		"A in 100,200, 1..2, 300\nA > 150": "200|300",
	})
}

// checkAnswers takes texts and their answers, with a space between values and a bar between answers.
func checkAnswers(t *testing.T, texts map[string]string) {
	t.Helper()
	for text, want := range texts {
		p, err := model.Parse(text)
		if !assert.NoError(t, err, text) {
			continue
		}
		for _, newModel := range []modeller{model.NewModel, model.NewPlainModel} {
			var got []string
			for _, answer := range answers(t, p, newModel, search.Auto) {
				var labels []string
				for i, value := range answer {
					labels = append(labels, p.Variables[i].Label(value))
				}
				got = append(got, strings.Join(labels, " "))
			}
			assert.Equal(t, want, strings.Join(got, "|"), text)
		}
	}
}

func TestMistakesHaveAPlaceAndACause(t *testing.T) {
	for text, want := range map[string]string{
		"A < C":                                  `3: column 5: "C" is not declared`,
		"é ≠ X":                                  `3: column 1: "é" is not declared`,
		"A ≠ b":                                  `3: column 5: "b" is not declared, but "B" is`,
		"2A = B":                                 "3: column 1: \"2A\" is not declared: a product is written 2*A",
		"2(A) = B":                               "3: column 2: an operator or a comma is missing",
		"A B":                                    "3: column 3: an operator or a comma is missing",
		"A <":                                    `3: column 3: something must follow "<"`,
		"A < * B":                                "3: column 5: a name or a number is missing",
		"(A < B\nA = 1":                          `3: column 1: "(" is never closed`,
		"A < B]":                                 `3: column 6: "]" closes no bracket`,
		"A + B":                                  "3: column 1: this is a value, not a condition",
		"A, B != 1":                              "3: column 1: a list of names needs",
		"A = red":                                "3: column 5: names and numbers",
		"X + 1 = 2":                              `3: column 1: "X" stands for a name`,
		"A != B != 2":                            "3: column 3: \"!=\" cannot be chained",
		"A = not B":                              "3: column 5: \"not\" needs brackets",
		"A = 1.5":                                "3: column 6: only whole numbers",
		"C in 1-4":                               "3: column 6: a list holds numbers, ranges such as 1..4",
		"C in 4..1":                              "3: column 7: the range is empty",
		"C in 1..3000000000":                     "3: column 7: values must lie within",
		"C in {}":                                "3: column 6: a list holds",
		"C, A in 1..2":                           `3: column 4: "A" is declared twice`,
		"red in 1..2":                            "3: column 1: \"red\" cannot name both",
		"C in A, B":                              `3: column 6: "A" is a variable`,
		"Y in blue, red\nX < Y":                  "4: column 3: these names have no order",
		"(A, B) in (1, 2), (1)":                  "3: column 20: each row of this table is 2 values",
		"sqrt(A) = 2":                            `3: column 1: "sqrt" is not a function`,
		"letter(X, 4) = r":                       `3: column 11: "red" has no letter 4`,
		"maximize A\nminimize B":                 "4: column 1: a model has one objective",
		"maximize 3000000000*A*B":                "3: column 1: only sums in an objective may lie beyond",
		"C in 0..10,500":                         "3: column 12: write a number without commas",
		"C in 500, 1,000":                        "3: column 13: write a number without commas",
		"C in [1, 9]":                            "3: column 6: this may be a range or two values: write 1..9 or {1, 9}",
		"A in (1, 4)":                            "3: column 6: this may be a range or two values",
		"A = 1 -> B = 2, X = red":                "3: column 17: the comma before this is unclear",
		"if A in {1}, B = 1 then X = red":        "3: column 14: the comma before this is unclear",
		"if A = 1, B = 1":                        `3: column 1: "if" cannot start a line like this`,
		"A in 1, 2 -> B = 1":                     "3: column 9: the comma before this is unclear",
		"C, D in 1..2, E in 1..3":                "3: column 1: a list needs a line of its own",
		"max A + B":                              `3: column 1: "max" cannot start a line like this: an objective starts with`,
		"A < B\nor B < A":                        "4: column 1: \"or\" cannot start a line like this: to go on from the line before",
		"A^40 > 0":                               "3: column 2: the numbers here may grow beyond",
		"A = 99999999999999999999":               "3: column 5: the numbers here may grow beyond",
		"A = \"x":                                "3: column 5: the quotes are empty or never closed",
		strings.Repeat("(", 101):                 "3: column 101: brackets may nest 100 deep",
		strings.Repeat("not ", 30000) + "A = 1":  "operations may nest",
		"A" + strings.Repeat("/B", 400) + " = 1": "operations may nest",
		strings.Repeat("(0 < ", 40) + "A" + strings.Repeat(" < 2)", 40): "more than the limit of",
		strings.Repeat("# padding\n", 500_000):                          "longer than the limit of 4 MB",
	} {
		_, err := model.Parse("A, B in 1..4\nX in red, green\n" + text)
		assert.ErrorContains(t, err, want, "%.60s", text)
	}
}

func TestANameThatMayBeASlipGetsANote(t *testing.T) {
	var notes []string
	options := problems.ReadOptions{Note: func(n problems.Note) { notes = append(notes, n.String()) }}
	for _, err := range model.Read(strings.NewReader("WA, x, X in red, green\nWa in Red, green"), options) {
		require.NoError(t, err)
	}
	require.Len(t, notes, 2)
	assert.Contains(t, notes[0], `"Red" is a new name, and not the same as "red"`)
	assert.Contains(t, notes[1], `"Wa" is a new name, and not the same as "WA"`)
}

// Any run of tokens is a model or a mistake, and a model can be stated.
func TestNonsenseIsRefusedCleanly(t *testing.T) {
	words := strings.Fields(`A B A B X red 1 2 0 ( ) ( ) { } [ ] | , , = != < + - * / ^ ² .. not and or if then to -> in ∉ ! abs letter alldifferent minimize true`)
	words = append(words, strings.Fields(`x[ x[ x n S for for i i where : … let #= sum( count( D( length(`)...)
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		text := "let n = 2\nlet S = {(1, 2)}\nx[1..n] in 1..2\nA, B in 0..1\nX in red, green\n"
		for range 1 + random.IntN(7) {
			text += words[random.IntN(len(words))] + " "
		}
		p, err := model.Parse(text)
		if err != nil {
			require.Regexp(t, `^input:[1-6]: column \d+: `, err.Error(), text)
			continue
		}
		require.Equal(t, answers(t, p, model.NewModel, search.Auto), answers(t, p, model.NewPlainModel, search.Brute), text)
	}
}
