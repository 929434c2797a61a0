package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/model/inner"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/model"
)

func TestListsAsStudentsTypeThem(t *testing.T) {
	texts := map[string]string{}
	for _, lines := range []string{
		"- P < Q\n- Q < R", "– P < Q\n– Q < R", "\t-\tP < Q\n\n\t-  Q < R", "* P < Q\n* Q < R", "•P < Q\n•Q < R", "— P < Q\n— Q < R", "+ P < Q\n+ Q < R",
		"Constraints:\n- P < Q < R", "- C1: P < Q\n- C2: Q < R", "- alldifferent(P, Q, R)\n- P < Q\n- Q < R", "---\nP < Q\n=====\nQ < R",
		"1. P < Q\n2. Q < R", "1) P < Q\n10)Q < R", "(1) P < Q\n(2) not Q >= R", "a) P < Q\nb. Q < R", "(i) P < Q\n(ii) (Q < R)", "[1] P < Q\n[C2] Q < R",
		"(1) -Q < -P\n(2) |Q| < R", "1.1. P < Q\n1.2) Q < R", "1: P < Q\n2: Q < R",
		"C1: P < Q\nc_2 : Q < R", "Constraint 1: P < Q\nConstraint 2 (order): Q < R", "first rule: P < Q.\nC2. Q < R.", "Constraints\nP < Q,\nQ < R,",
		"I. P < Q\nII. Q < R", "① P < Q\n② Q < R", "s.t. P < Q\nSubject to Q < R", "- P < Q\n- for i in 1..1: Q < R", "- P < Q < R\n- maximize P", "|P| #= 1, |Q - 1| #= +1, R #= [3]",
		"- P + Q = 3\n- Q + R = 5\n- P = 1", "- P + Q = 3\n- Q + R = 5\n- 2*P = 2", "P < Q #=> so P is first\nQ < R #>1 way only",
		"P #< Q, R #> Q.", "P + 1 #=< Q #/\\ R #>= Q + 1", "Q #= P + 1\nR#=Q+1 # a comment", "P #\\= Q\nP #=< Q\n#\\ Q #>= R", "P #= 1 #<==> Q #= 2\nQ #< R #\\/ R #= 0\nP =\\= 2, P \\= 3",
		"P < Q #=====\nQ < R #<- the last\n#= a comment",
	} {
		texts["P, Q, R in 1..3\n"+lines] = "1 2 3"
	}
	checkAnswers(t, texts)
}

func TestDeclarationsAsBooksSetThem(t *testing.T) {
	texts := map[string]string{}
	for _, lines := range []string{
		"Variables: X, Y\nDomains: X, Y in 1..2\nConstraints:", "VARIABLES:\nX\nY\nDOMAINS:\nY: {1, 2}\nX: 1..2\nCONSTRAINTS:", "Variables\nX, Y\nDomain\n1, 2\nConstraints",
		"Exercise 3: order\nVariables: {X, Y}\nDomain: {1,2}\nSubject to:", "V = {X, Y}\nD = {1, 2}", "Variables: X, Y\nDomains: D = {1, 2}", "Variables: X, Y\nX = {1, 2}\nY = 1..2",
		"D(X) = {1,2}\nD(Y) = {1,2}", "dom(X) = dom(Y) = 1..2", "Domain(X) = {1, 2}, D(Y) ∈ {1, 2}", "D_X = {1, 2}\nDY = {1, 2}", "Domain of X: 1, 2\nD(Y): 1..2", "X, Y: 1..2",
		"Domains: X = {1, 2}, Y = {2}", "D = {1, 2}\nX, Y in D", "X in {1,...,2}\nY in 1...2", "X in 1, …, 2\nY in {1, .., 2}", "- X in 1..2\n- Y in 1..2", "1. X in 1..2\n2. Y in 1..2", "X in 1..2, Y in 1..2,",
	} {
		texts[lines+"\nX < Y"] = "1 2"
	}
	texts["X in {1, 3, …, 7}"], texts["X in 9, 6, ..., 0"], texts["let n = 3\nX in {1, 2, ..., n}"] = "1|3|5|7", "0|3|6|9", "1|2|3"
	texts["X1, ..., X3 in 1..3\nalldifferent(X1, …, X3)\nX1 < X2 < X3"] = "1 2 3"
	texts["X = {WA, NT}\nD = {red, green}\n- WA != NT"] = "red green|green red"
	texts["A, B in 0..1\n- A < B\n- B != A"] = "0 1"
	texts["-A in 1..2\n-B in 1..2\n-A < B"] = "1 2"
	texts["A in 1..2\nMaximize:\n  z = 3*A\nsubject to: A > 1"] = "2"
	checkAnswers(t, texts)
}

func TestAMinusSignIsStillOne(t *testing.T) {
	checkAnswers(t, map[string]string{
		"A, B in -1..1\n-A > B\n-B = 0":        "-1 0",
		"A, B in -1..1\n− A > B\n− B = 0":      "-1 0",
		"A, B in -1..1\n- A > B\nB = 0":        "-1 0",
		"A, B in 1..2\n(3) - A = B\n(A) in 1":  "1 2",
		"A, B in 1..3\n1 - A = B -\n 3 - 1":    "2 3|3 2",
		"P, Q in 0..1\n(P) or Q\n(P) not in 1": "0 1",
	})
}

func TestWhatHasOneReadingIsNotRefused(t *testing.T) {
	texts := map[string]string{}
	for _, lines := range []string{
		"A < B #= first", "A < B #=> ok!", "A < B #<= why", "A < B #\\ note", "A < B\nmaximize A #=> best", "A < B\nA = 1 #==> true",
		"#2 was B < A\n#3: B < Z\n#4:\n# 5: B < A\nA < B", "#1. B < A\n2. A < B",
		"A = 3 / 2\nB = -7 / 2 + 6", "A = B * 1/2", "A < 4/2 * B - 1\nA < B",
	} {
		texts["A, B in 1..2\n"+lines] = "1 2"
	}
	texts["A in 1..2\nP in 0..1\nA = 1 #<==> P"] = "1 1|2 0"
	texts["X, Y in {red}"] = "red red"
	checkAnswers(t, texts)
}

func TestWhatCanBeReadInTwoWaysIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"- A < B":                            "3: column 1: this dash may mark a list or be a minus sign",
		"-A < B\n-B < 3":                     "3: column 1: this dash may mark",
		"A != B\n- A < B":                    "4: column 1: this dash may mark",
		"A != B\n- A + B = 1\n- B + A = 1":   "4: column 1: this dash may mark",
		"1 - A < B\n2 - B < 3":               "3: column 1: these lines may be numbered",
		"− A < B\n− B < 3":                   "this dash may mark",
		"P #= 1\n  #==> Q #= 1":              "4: column 1: this may be a comment or Prolog's operator",
		"- A + B <= 1\n- 2*B + A <= 0":       "3: column 1: this dash may mark",
		"#1: A < B":                          "3: column 1: this may be a comment or a numbered line",
		"A < 4\n  #2.alldifferent(A, B)":     "4: column 1: this may be a comment or a numbered line",
		"#3 maximize A":                      "this may be a comment or a numbered line",
		"#4: for i in 1..2: A != i":          "this may be a comment or a numbered line",
		"let p = [1, 1/2]":                   "1/2 would be rounded down",
		"let n = 4\nfor i in [1, n]: A != i": "4: column 10: this may be a range or two values: write 1..4 or {1, 4}",
		"A = 1/2*B":                          "3: column 5: 1/2 would be rounded down",
		"A = B * (-3 / 2)":                   "3/2 would be rounded down",
		"maximize (A + 1/3) * 3":             "1/3 would be rounded down",
		"for i in 1..3: A + i >= 7/2":        "7/2 would be rounded down",
		"A / B = 1 ÷ 2":                      "1/2 would be rounded down",
		"C, E in shades":                     `"shades" is no list`,
		"c[1..3] in shades":                  `"shades" is no list`,
		"-- A < B":                           "a comment starts with #",
		"P #<= Q":                            `3: column 3: Prolog's "#<=" can be read in two ways`,
		"P #\\ Q":                            `3: column 3: Prolog's "#\\" can be read in two ways`,
		"P\n#\\/ Q":                          "to go on from the line before",
		"P <- Q":                             `"<-" is no operator`,
		"if P: A = 1":                        `"if P" is no mere label`,
		"Forbidden:\nA = 1":                  `"Forbidden" is no mere label`,
		"P: A = 1":                           `"P" may be a label or a condition`,
		"C, E in bool":                       `"bool" is no list`,
		"Variables: C\nA < B":                `3: column 12: "C" is listed, but has no values`,
		"Colours = {red, green}":             `write "Colours in …" to declare a variable, or "let Colours = …"`,
		"C in {1, 2, 4, …, 16}":              "the dots are unclear",
		"C in {1, 3, …, 8}":                  "the dots are unclear",
		"C in {1, 2, …}":                     "dots need a value on each side",
		"A + … + B = 3":                      "a long sum is written",
		"maximize A = 2*B":                   "an objective is a number",
		"C, E in 1..4,\nC < E":               "3: column 13: this line ends in a comma",
		"C in r, g,\nalldifferent(A, B)":     "3: column 10: this line ends in a comma",
		"A < B,\nmaximize A":                 "3: column 6: this line ends in a comma",
		"C, E, in 1..4":                      "3: column 5: a name is missing after this comma",
		"A =! B":                             `3: column 3: "=!" is no operator: write "!="`,
		"A=!B":                               `3: column 2: "=!" is no operator: write "!="`,
		"A ! = B":                            `"! =" is no operator: write "!="`,
		"A < = B":                            `"< =" is no operator: write "<="`,
		"A < B // first":                     `"//" starts a comment only at the start of a line`,
		"A < B % the first":                  `"%" starts a comment only at the start of a line`,
	} {
		_, err := model.Parse("A, B in 1..4\nP, Q in 0..1\n" + text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestWhatMayBeASlipGetsANote(t *testing.T) {
	for text, want := range map[string]string{
		"let n = 3\nfor i in n..1: A != i": "the loop makes no pass",
		"C in shades":                      `"shades" has no let`,
		"A != B\n- A + B = 1":              "the dash is read as a minus sign",
	} {
		var notes []string
		options := problems.ReadOptions{Note: func(n problems.Note) { notes = append(notes, n.Text) }}
		for _, err := range model.Read(strings.NewReader("A, B in 1..4\n"+text), options) {
			require.NoError(t, err, text)
		}
		require.Len(t, notes, 1, text)
		assert.Contains(t, notes[0], want)
	}
}

func TestTheEditionTellsWhatWasReadOtherwise(t *testing.T) {
	for text, want := range map[string]int{
		"A mod 2 = B / 2": 1, "-A < B - 4\nA < B": 1, "(A - B) mod 2 = 1": 2, "A / (0 - B) = 1": 2, "- A < B\n- B < 4": 2, "A #= B": 2,
	} {
		assert.Equal(t, want, inner.Edition(mustParse(t, "A, B in 1..4\n"+text)), text)
	}
}
