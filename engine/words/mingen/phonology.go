package mingen

import (
	"context"
	"slices"

	"harmonium/engine/words/inflection"
)

// Rewrite is a phonological rule, which replaces one string of segments with another.
type Rewrite struct {
	From, To inflection.Word
}

// mostRepairs ends rewrites that feed each other for ever.
const mostRepairs = 20

// repair applies rewrites until none applies.
func repair(w inflection.Word, rewrites []Rewrite) inflection.Word {
	for range mostRepairs {
		at := -1
		i := slices.IndexFunc(rewrites, func(r Rewrite) bool { at = find(w, r.From); return at >= 0 })
		if i < 0 {
			break
		}
		w = inflection.Change{From: rewrites[i].From, To: rewrites[i].To}.Apply(w, at)
	}
	return w
}

func find(w, part inflection.Word) int {
	for at := range len(w) - len(part) + 1 {
		if inflection.SharedStart(w[at:], part) == len(part) {
			return at
		}
	}
	return -1
}

// proposals returns the small rewrites that would turn a wrong output into the right one.
func proposals(wrong, right inflection.Word) (rewrites []Rewrite) {
	start, end := inflection.Shared(wrong, right)
	propose := func(before, after int) {
		if before <= start && after <= end {
			rewrites = append(rewrites, Rewrite{wrong[start-before : len(wrong)-end+after], right[start-before : len(right)-end+after]})
		}
	}
	switch from, to := len(wrong)-start-end, len(right)-start-end; {
	case from == 0 && to == 1:
		propose(1, 1)
	case from == 1 && to <= 2:
		propose(1, 0)
		propose(0, 1)
		if to == 0 {
			propose(1, 1)
		}
	case from == 2 && (to == 1 || to == 2):
		propose(0, 0)
	}
	return rewrites
}

// discover finds rewrites that mend the rules' wrong outputs by removing an illicit sequence. Of several
// for one string it takes the one that mends most words, where the original takes the first that it meets.
func (g *Grammar) discover(ctx context.Context, contexts [][]Context) ([]Rewrite, error) {
	var rewrites []Rewrite
	votes, best := map[[2]string]int{}, map[string]int{}
	count := func(r Rewrite) int { return votes[[2]string{string(r.From), string(r.To)}] }
	vote := func(r Rewrite) {
		if !slices.ContainsFunc(g.settings.Illicit, func(s inflection.Word) bool { return find(r.From, s) >= 0 }) {
			return
		}
		votes[[2]string{string(r.From), string(r.To)}]++
		if at, ok := best[string(r.From)]; !ok {
			best[string(r.From)], rewrites = len(rewrites), append(rewrites, r)
		} else if count(r) > count(rewrites[at]) {
			rewrites[at] = r
		}
	}
	for _, rivals := range g.rivals(contexts) {
		places := g.places(g.Lexicon.Patterns[rivals[0]].Change)
		for _, p := range rivals {
			covered, matched := make([]bool, len(places.pair)), places.matcher()
			for i := range contexts[p] {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				for _, at := range matched(&contexts[p][i]) {
					covered[at] = true
				}
			}
			for at, i := range places.pair {
				if pair := g.Lexicon.Pairs[i]; covered[at] {
					for _, r := range proposals(g.Lexicon.Patterns[p].Apply(pair.Base, int(places.site[at])), pair.Derived) {
						vote(r)
					}
				}
			}
		}
	}
	return rewrites, nil
}
