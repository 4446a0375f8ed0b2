package constraint

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"harmonium/engine/phonology"
)

// The costs of an alignment. A change within consonants or within vowels costs
// less than a deletion and an insertion, and a swap less than two changes.
const (
	gapCost    = 100
	changeCost = 80
	swapCost   = 150
)

// correspond links the sounds that are not fixed to the input segments that are still free, by the cheapest alignment.
func (in *Input) correspond(sounds []Sound, fixed []bool) {
	n, m := len(in.Sounds), len(sounds)
	taken := make([]bool, n)
	for _, s := range sounds {
		for _, i := range s.From {
			taken[i] = true
		}
	}
	vowels := func(sounds []Sound) []bool {
		is := make([]bool, len(sounds))
		for i, s := range sounds {
			is[i] = IsVowel(in.Table, s.Segment)
		}
		return is
	}
	inVowel, outVowel := vowels(in.Sounds), vowels(sounds)
	const never = 1 << 24
	cost := func(i, j int) int {
		switch {
		case slices.Contains(sounds[j].From, i):
			return 0
		case fixed[j] || taken[i]:
			return never
		case in.Sounds[i].Key == sounds[j].Key:
			return 0
		}
		d := Distance(in.Sounds[i].Segment, sounds[j].Segment)
		if inVowel[i] != outVowel[j] && d > 2 {
			return never
		}
		return changeCost + min(4*d, gapCost)
	}
	costs := make([]int32, n*m)
	for at := range costs {
		costs[at] = int32(cost(at/m, at%m))
	}
	pair := func(i, j int) int { return int(costs[i*m+j]) }
	// best[i][j] is the cheapest way on from input i and output j, and its first move.
	type move struct{ cost, di, dj int }
	best, pairs := make([]move, (n+1)*(m+1)), make([]int, n*m)
	for i := n; i >= 0; i-- {
		for j := m; j >= 0 && n+m > 0; j-- {
			here := &best[i*(m+1)+j]
			try := func(di, dj, cost int) {
				if cost += best[(i+di)*(m+1)+j+dj].cost; here.di+here.dj == 0 || cost < here.cost {
					*here = move{cost, di, dj}
				}
			}
			if i < n && j < m {
				pairs[i*m+j] = pair(i, j)
				try(1, 1, pairs[i*m+j])
			}
			if i < n {
				try(1, 0, gapCost)
			}
			if j < m {
				try(0, 1, gapCost)
			}
			if i+1 < n && j+1 < m {
				try(2, 2, swapCost+pairs[i*m+j+1]+pairs[(i+1)*m+j])
			}
		}
	}
	for i, j := 0, 0; i < n && j < m; {
		step := best[i*(m+1)+j]
		for k := range min(step.di, step.dj) {
			if !fixed[j+k] {
				sounds[j+k].From = []int{i + step.di - 1 - k}
			}
		}
		i, j = i+step.di, j+step.dj
	}
}

// Distance counts the features for which two segments have different, specified values.
func Distance(a, b phonology.Segment) int {
	d := 0
	for f, v := range a.Values {
		if w := b.Values[f]; v != w && v != phonology.Unspecified && w != phonology.Unspecified {
			d++
		}
	}
	return d
}

// Link pairs an input segment with an output segment. One is empty for an insertion or a deletion.
type Link struct{ Input, Output string }

// Links returns the correspondence, from left to right.
func (f *Form) Links() []Link {
	links := make([]Link, len(f.tokens))
	for i, t := range f.tokens {
		if t.Source >= 0 {
			links[i].Input = f.Input.Sounds[t.Source].Symbol
		}
		if t.Out != nil {
			links[i].Output = t.Out.Symbol
		}
	}
	return links
}

// Indexed writes the form with the index of every segment.
func (f *Form) Indexed() string { return f.write(func(Sound) bool { return true }, false) }

// Surface writes the form without indices.
func (f *Form) Surface() string { return f.write(func(Sound) bool { return false }, false) }

// Text writes the form so that it reads back the same, with indices only where
// inference would go another way. Without syllables, it has no dots.
func (f *Form) Text(syllables bool) string {
	inserted := func(s Sound) bool { return len(s.From) == 0 }
	unfaithful := func(s Sound) bool { return inserted(s) || s.Key != f.Input.Sounds[s.From[0]].Key }
	texts := make([]string, 0, 3)
	for _, indexed := range []func(Sound) bool{func(Sound) bool { return false }, inserted, unfaithful} {
		text := f.write(indexed, !syllables)
		if slices.Contains(texts, text) {
			continue
		}
		texts = append(texts, text)
		g, err := f.Input.Candidate(text)
		if err == nil && slices.EqualFunc(f.Sounds, g.Sounds, func(a, b Sound) bool { return a.Key == b.Key && slices.Equal(a.From, b.From) }) {
			return text
		}
	}
	return f.write(func(Sound) bool { return true }, !syllables)
}

// NeedsSpaces reports whether a symbol, such as AH or tʃ, could be taken for two in a form without spaces.
func NeedsSpaces(symbol string) bool {
	letters := 0
	for _, r := range symbol {
		letters += count(unicode.In(r, unicode.Ll, unicode.Lu, unicode.Lo))
	}
	return letters > 1 && !strings.ContainsAny(symbol, "\u0361\u035c")
}

// Empty is how the empty output is written.
const Empty = "∅"

func (f *Form) write(indexed func(Sound) bool, undotted bool) string {
	if len(f.Sounds) == 0 {
		return Empty
	}
	var b strings.Builder
	spaced := slices.ContainsFunc(f.Sounds, func(s Sound) bool { return NeedsSpaces(s.Symbol) })
	gap := map[bool]string{true: " "}[spaced]
	previous := Sound{}
	for j, s := range f.Sounds {
		_, whole := shorthands[s.Key]
		switch {
		case j == 0:
		case s.Foot != previous.Foot:
			if previous.Foot > 0 {
				b.WriteString(")")
			}
		case s.Begins && !undotted && !whole && s.Stress == 0:
			b.WriteString(gap + ".")
		}
		if j > 0 {
			b.WriteString(gap)
		}
		if s.Foot > 0 && s.Foot != previous.Foot {
			b.WriteString("(")
		}
		if s.Begins {
			b.WriteString(map[Position]string{Primary: "ˈ", Secondary: "ˌ"}[s.Stress])
		}
		if b.WriteString(s.Symbol); indexed(s) {
			b.WriteString(f.subscript(s))
		}
		previous = s
	}
	if previous.Foot > 0 {
		b.WriteString(")")
	}
	return b.String()
}

func (f *Form) subscript(s Sound) string {
	if len(s.From) == 0 {
		return "₀"
	}
	return strings.Map(func(r rune) rune {
		if r == ',' {
			return r
		}
		return r - '0' + '₀'
	}, joinEach(s.From, ",", func(i int) string { return strconv.Itoa(f.Input.indices[i]) }))
}
