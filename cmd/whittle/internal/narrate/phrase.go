package narrate

import (
	"fmt"
	"slices"
	"strings"
)

// A step's text shortens longer lists. Its fields have them whole.
const (
	maxValues  = 25
	maxReasons = 4
)

// list returns "a, b and c", with semicolons if the items have commas of their own.
func list(items []string, limit int) string {
	if len(items) > limit+1 {
		items = append(items[:limit:limit], fmt.Sprintf("%d more", len(items)-limit))
	}
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	separator := ", "
	if slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, ",") }) {
		separator = "; "
	}
	return strings.Join(items[:last], separator) + " and " + items[last]
}

func set(values []string) string {
	if len(values) > maxValues {
		return fmt.Sprintf("{%s,… %d in all}", strings.Join(values[:maxValues/2], ","), len(values))
	}
	return "{" + strings.Join(values, ",") + "}"
}

func sayQueued(arcs [][2]string, isWide bool) string {
	var from []string
	for _, arc := range arcs {
		if arc[1] != arcs[0][1] {
			return fmt.Sprintf("queue %d arcs", len(arcs))
		}
		from = append(from, arc[0])
	}
	if len(from) == 0 {
		return "queue no arcs"
	}
	if isWide {
		return fmt.Sprintf("queue the arcs of %s for %s", arcs[0][1], list(from, maxReasons))
	}
	return fmt.Sprintf("queue the arcs into %s from %s", arcs[0][1], list(from, maxReasons))
}
