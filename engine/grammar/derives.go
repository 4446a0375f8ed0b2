package grammar

import "slices"

// Derives says whether each phrase of a tree is one of the rules.
func (g *Grammar) Derives(t *Tree) bool {
	if t.Word {
		_, known := g.Word(t.Label)
		return known
	}
	matches := func(s Symbol, child *Tree) bool { return g.Names[s] == child.Label && g.IsWord(s) == child.Word }
	return slices.ContainsFunc(g.Rules, func(r Rule) bool {
		return g.Names[r.Left] == t.Label && slices.EqualFunc(r.Right, t.Children, matches)
	}) && !slices.ContainsFunc(t.Children, func(child *Tree) bool { return !g.Derives(child) })
}
