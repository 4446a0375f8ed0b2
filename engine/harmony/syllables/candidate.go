package syllables

import (
	"cmp"
	"slices"
)

// Violations counts the marks of each rankable constraint.
type Violations [Rankable]int

// Compare is negative if a is the better under strict domination.
func (r Ranking) Compare(a, b Violations) int {
	for _, c := range r {
		if a[c] != b[c] {
			return cmp.Compare(a[c], b[c])
		}
	}
	return 0
}

// Candidate is an output as a linguist writes it.
type Candidate struct {
	// Output parts syllables with dots and has inserted segments in lower case,
	// as in CV.CvC. In an ill-formed one, _ is a gap and ? is a position with
	// several segments.
	Output     string
	Violations Violations
	// IllFormed says that the state is not a string of syllables, with links
	// that are one to one and in order. Its violations then mean little.
	IllFormed bool
}

// add appends a segment, after one of the type before (X0 at the start).
func (c Candidate) add(before, t Type, linked bool) Candidate {
	onsetless := t == VO && before != CO
	if onsetless {
		c.Violations[Onset]++
	}
	if (t == CO || onsetless) && before != X0 {
		c.Output += "."
	}
	if t == X {
		c.Violations[NoCoda]++
	}
	letters, fill := "Cc", FillC
	if t == VO {
		letters, fill = "Vv", FillV
	}
	if linked {
		c.Output += letters[:1]
	} else {
		c.Output += letters[1:]
		c.Violations[fill]++
	}
	return c
}

// mayFollow is the syllable canon: (C)V(C), where a C before a V is an onset.
func mayFollow(before, t Type) bool {
	switch t {
	case CO:
		return before != CO
	case VO:
		return before != X
	}
	return before == VO
}

func (input Input) link(segment int) Type {
	if input[segment-1] == 'V' {
		return VK
	}
	return CK
}

// Read says which candidate a pattern of activity stands for.
func (g Grid) Read(input Input, pattern []bool) Candidate {
	var c Candidate
	c.Violations[Parse] = len(input)
	before, lastSegment, gaps := X0, 0, ""
	for j := 1; j <= g.Positions; j++ {
		var types []Type
		for _, t := range outputTypes {
			if pattern[g.Unit(Cell{t, 0, j})] {
				types = append(types, t)
			}
		}
		links := 0
		for i := 1; i <= g.Segments; i++ {
			for _, k := range [...]Type{CK, VK} {
				if pattern[g.Unit(Cell{k, i, j})] {
					links++
					fits := len(types) == 1 && types[0].link() == k && input.link(i) == k
					c.IllFormed = c.IllFormed || !fits || links > 1 || i <= lastSegment
					lastSegment = i
				}
			}
		}
		c.Violations[Parse] -= links
		if types == nil {
			gaps += "_"
			continue
		}
		c.IllFormed = c.IllFormed || gaps != "" || len(types) > 1 || !mayFollow(before, types[0])
		c.Output, gaps = c.Output+gaps, ""
		if len(types) > 1 {
			c.Output += "?"
		} else {
			c = c.add(before, types[0], links > 0)
		}
		before = types[0]
	}
	c.IllFormed = c.IllFormed || before == CO
	return c
}

// Theory is the symbolic account of one input: every candidate that no other
// bounds. It is only ever a check on the network, which never consults it.
type Theory []Candidate

// mostTied bounds the candidates kept with the same violations.
const mostTied = 3

// TheoryOf finds the candidates by dynamic programming over the input.
func TheoryOf(input Input) Theory {
	type ways [Types]Theory // by the type of the last output segment
	var now ways
	now[X0] = Theory{{}}
	for i := 0; ; i++ {
		// Insertions may follow one another, until each is bounded.
		for grew := true; grew; {
			grew = false
			for before, candidates := range now {
				for _, c := range candidates {
					for _, t := range outputTypes {
						grew = mayFollow(Type(before), t) && now[t].offer(c.add(Type(before), t, false)) || grew
					}
				}
			}
		}
		if i == len(input) {
			break
		}
		var next ways
		for before, candidates := range now {
			for _, c := range candidates {
				for _, t := range outputTypes {
					if mayFollow(Type(before), t) && t.link() == input.link(i+1) {
						next[t].offer(c.add(Type(before), t, true))
					}
				}
				c.Violations[Parse]++
				next[before].offer(c)
			}
		}
		now = next
	}
	var all Theory
	for _, c := range slices.Concat(now[VO], now[X], now[X0]) {
		all.offer(c)
	}
	return all
}

// offer adds a candidate unless it is bounded or known, and drops those that it bounds.
func (t *Theory) offer(c Candidate) bool {
	tied := 0
	for _, other := range *t {
		if other.Violations == c.Violations {
			tied++
		}
		if other == c || tied == mostTied || other.bounds(c) {
			return false
		}
	}
	*t = append(slices.DeleteFunc(slices.Clone(*t), c.bounds), c)
	return true
}

func (c Candidate) bounds(other Candidate) bool {
	for k, marks := range c.Violations {
		if marks > other.Violations[k] {
			return false
		}
	}
	return c.Violations != other.Violations
}

// Winners gives the optimal candidates, which tie on every constraint.
func (t Theory) Winners(r Ranking) []Candidate {
	best := slices.MinFunc(t, func(a, b Candidate) int { return r.Compare(a.Violations, b.Violations) })
	return slices.DeleteFunc(slices.Clone(t), func(c Candidate) bool { return c.Violations != best.Violations })
}

// Optimal says whether a candidate is a winner.
func (t Theory) Optimal(r Ranking, c Candidate) bool {
	return !c.IllFormed && c.Violations == t.Winners(r)[0].Violations
}
