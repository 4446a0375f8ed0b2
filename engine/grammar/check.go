package grammar

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

const endless = math.MaxInt32

// checkUndefined looks at the unquoted symbols that have no rule. They are read
// as words, which is doubtful if they look like categories, or if the writer
// quotes most words.
func (r *reader) checkUndefined(unquoted []token) {
	quotesWords := len(r.Words()) > 3*len(unquoted)
	for _, t := range unquoted {
		first, _ := utf8.DecodeRuneInString(t.text)
		switch {
		case len(t.text) > 1 && strings.ContainsAny(t.text, "(){}"):
			r.note(t.place, Undefined, false, "%s is read as a word, since brackets have no meaning here; write out each choice, as in NP -> Det N | N", t.text)
		case len(t.text) > 1 && strings.HasSuffix(t.text, ","):
			r.note(t.place, Undefined, false, "“%s” is read as a word, comma and all; put | between alternatives", t.text)
		case unicode.IsUpper(first) || quotesWords:
			r.note(t.place, Undefined, false, "%[1]s has no rule, so it is read as a word; add a rule for it, or write '%[1]s' if it is a word", t.text)
		}
	}
}

func (r *reader) check() {
	r.findShortest()
	reached := r.reachable()
	for c, name := range r.Names[:r.Categories] {
		if !reached[c] {
			r.note(r.heads[c], Unreachable, false, "%s cannot be reached from %s, so no sentence uses it; put it on the right of a rule, or remove it", name, r.Names[r.Start])
		}
		if r.shortest[c] == endless {
			r.note(r.heads[c], Endless, Symbol(c) == r.Start, "%s never ends in words, since %s; add a rule that ends the recursion", name, r.whyEndless(Symbol(c)))
		}
	}
	if r.Probabilistic {
		r.checkRecursion(reached)
	}
}

func (g *Grammar) whyEndless(category Symbol) string {
	for _, i := range g.rulesOf[category] {
		if right := g.Rules[i].Right; !slices.Contains(right, category) {
			other := right[slices.IndexFunc(right, func(s Symbol) bool { return g.shortest[s] == endless })]
			return "it needs " + g.Names[other] + ", which never does"
		}
	}
	return "each of its rules brings it back"
}

// findShortest revisits a rule whenever one of its symbols gets shorter.
func (g *Grammar) findShortest() {
	g.shortest, g.shortcut = slices.Repeat([]int{1}, len(g.Names)), make([]int, g.Categories)
	for c := range g.Categories {
		g.shortest[c] = endless
	}
	users := make([][]int, len(g.Names))
	queue, queued := make([]int, 0, len(g.Rules)), slices.Repeat([]bool{true}, len(g.Rules))
	for i, rule := range g.Rules {
		queue = append(queue, i)
		for _, s := range rule.Right {
			users[s] = append(users[s], i)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		queued[i] = false
		if n, left := g.ruleLength(i), g.Rules[i].Left; n < g.shortest[left] {
			g.shortest[left], g.shortcut[left] = n, i
			for _, user := range users[left] {
				if !queued[user] {
					queue, queued[user] = append(queue, user), true
				}
			}
		}
	}
}

// ruleLength gives the fewest words that a rule yields.
func (g *Grammar) ruleLength(rule int) int {
	n := 0
	for _, s := range g.Rules[rule].Right {
		if g.shortest[s] == endless {
			return endless
		}
		n = min(n+g.shortest[s], endless-1)
	}
	return n
}

func (g *Grammar) reachable() []bool {
	reached := make([]bool, g.Categories)
	reached[g.Start] = true
	for queue := []Symbol{g.Start}; len(queue) > 0; queue = queue[1:] {
		for _, i := range g.rulesOf[queue[0]] {
			for _, s := range g.Rules[i].Right {
				if !g.IsWord(s) && !reached[s] {
					queue, reached[s] = append(queue, s), true
				}
			}
		}
	}
	return reached
}

// checkRecursion finds groups of categories that, on average, rewrite as more
// than one of themselves, so that a derivation may never end (Booth and
// Thompson 1973).
func (r *reader) checkRecursion(reached []bool) {
	uses := simple.NewDirectedGraph()
	for c := range r.Categories {
		uses.AddNode(simple.Node(c))
	}
	for _, rule := range r.Rules {
		for _, s := range rule.Right {
			if !r.IsWord(s) && s != rule.Left && rule.Probability > 0 {
				uses.SetEdge(simple.Edge{F: simple.Node(rule.Left), T: simple.Node(s)})
			}
		}
	}
	size := make([]float64, len(r.Names))
	for _, nodes := range topo.TarjanSCC(uses) {
		group := make([]Symbol, len(nodes))
		for i, node := range nodes {
			group[i] = Symbol(node.ID())
		}
		slices.Sort(group)
		if c := group[0]; reached[c] && r.shortest[c] != endless && r.multiplies(group, size) {
			r.note(r.heads[c], MayNotEnd, false, "%s brings itself back so often that some derivations never end; lower the probabilities of its recursive rules", r.Names[c])
		}
	}
}

// multiplies says whether the group's matrix of expected children has an
// eigenvalue above 1. The least and the greatest growth in a step of power
// iteration enclose that eigenvalue. It leaves size all zero, as it finds it.
func (g *Grammar) multiplies(group []Symbol, size []float64) bool {
	const one, steps = 1 + 1e-9, 500
	for _, c := range group {
		size[c] = 1
	}
	defer func() {
		for _, c := range group {
			size[c] = 0
		}
	}()
	children := make([]float64, len(group))
	for range steps {
		least, most := math.Inf(1), 0.0
		for k, c := range group {
			children[k] = 0
			for _, i := range g.rulesOf[c] {
				for _, s := range g.Rules[i].Right {
					children[k] += g.Rules[i].Probability * size[s]
				}
			}
			least, most = min(least, children[k]/size[c]), max(most, children[k]/size[c])
		}
		if least > one || most <= one {
			return least > one
		}
		for k, c := range group {
			size[c] = (size[c] + children[k]) / (1 + most) // the sum damps cycles
		}
	}
	return false
}
