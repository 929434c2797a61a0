// Package chess has what Queens and N-Queens share of their rules: the names, and how pieces move.
package chess

import (
	"fmt"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

// The rules.
const (
	Diagonals    = "diagonals"
	AntiKnight   = "anti-knight"
	Torus        = "torus"
	Touching     = "touching"
	SpareRegions = "spare-regions"
)

// Named returns the rule that a name stands for, in any letter case and punctuation, or "".
func Named(name string) string {
	switch scan.Folded(name) {
	case "diagonals", "diagonal":
		return Diagonals
	case "antiknight", "knights", "knightmove", "knightsmove":
		return AntiKnight
	case "torus", "toroidal":
		return Torus
	case "touching":
		return Touching
	case "spareregions":
		return SpareRegions
	}
	return ""
}

// Unknown is the error for a name that is not among a puzzle's rules.
func Unknown(name string, rules []string) error {
	return fmt.Errorf("unknown rule %.40q: the rules are %s", name, strings.Join(rules, ", "))
}

// KnightMoves are the rows down and the columns across of the moves that go down the board.
var KnightMoves = [4][2]int{{1, -2}, {1, 2}, {2, -1}, {2, 1}}

// The rules as clauses for players.
const (
	KnightSentence = "no two may be a knight's move apart"
	TorusSentence  = "the board wraps round: each edge joins the opposite one"
)

// Sentence turns a clause into a sentence.
func Sentence(clause string) string {
	for _, first := range clause {
		return strings.ToUpper(string(first)) + strings.TrimPrefix(clause, string(first)) + "."
	}
	return ""
}
