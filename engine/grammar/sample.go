package grammar

import "math/rand/v2"

// Sample draws one derivation by the rules' probabilities. It gives nil if the
// sentence would have more than mostWords words, so drawing until it succeeds
// samples exactly from the sentences up to that length.
func (g *Grammar) Sample(rng *rand.Rand, mostWords int) *Tree {
	return g.derive(rng, mostWords, false)
}

// Examples gives up to n different sentences of at most mostWords words. Where
// drawing keeps running over that length it takes the shortest way out instead,
// so it works for any grammar, but is not an exact sample.
func (g *Grammar) Examples(rng *rand.Rand, n, mostWords int) []*Tree {
	const triesEach = 10
	var trees []*Tree
	seen := map[string]bool{}
	for try := 0; try < 2*triesEach*n && len(trees) < n; try++ {
		if t := g.derive(rng, mostWords, try >= triesEach*n); t != nil && !seen[t.Sentence()] {
			trees, seen[t.Sentence()] = append(trees, t), true
		}
	}
	return trees
}

func (g *Grammar) derive(rng *rand.Rand, mostWords int, steer bool) *Tree {
	if len(g.Rules) == 0 || g.shortest[g.Start] > min(mostWords, maxNodes) {
		return nil
	}
	spare, nodes := min(mostWords, maxNodes)-g.shortest[g.Start], 0
	var grow func(Symbol) *Tree
	grow = func(s Symbol) *Tree {
		if nodes++; nodes > maxNodes {
			return nil
		}
		t := g.node(s)
		if t.Word {
			return t
		}
		rule := g.draw(rng, s)
		extra := g.ruleLength(rule) - g.shortest[s]
		if steer && (extra > spare || nodes > 10*mostWords) {
			rule, extra = g.shortcut[s], 0
		}
		if spare -= extra; spare < 0 {
			return nil
		}
		t.Children = make([]*Tree, len(g.Rules[rule].Right))
		for i, child := range g.Rules[rule].Right {
			if t.Children[i] = grow(child); t.Children[i] == nil {
				return nil
			}
		}
		return t
	}
	return grow(g.Start)
}

func (g *Grammar) draw(rng *rand.Rand, category Symbol) int {
	rules, x := g.rulesOf[category], rng.Float64()
	for _, i := range rules {
		if x -= g.Rules[i].Probability; x < 0 {
			return i
		}
	}
	return rules[len(rules)-1]
}
