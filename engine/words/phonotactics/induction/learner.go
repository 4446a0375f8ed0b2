package induction

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"harmonium/engine/phonology"
	"harmonium/engine/words/phonotactics"
)

// Settings steer the learner.
type Settings struct {
	// Tiers are those besides the one that hides nothing.
	Tiers []Tier
	// Longest is the most slots of a constraint on that one, from 1 to 3.
	Longest int
	// Accuracy is the highest O/E that a constraint may have, below 1.
	Accuracy float64
	// Sigma is the standard deviation of the prior on weights.
	Sigma float64
	// Complements lets one slot of a constraint be all sounds outside a natural class.
	Complements bool
	// Classes bounds the natural classes that are tried in constraints of three slots; shorter ones try four times as many.
	Classes int
	// Unnamed are feature values that serve only to single out a sound, and on tiers that list their features.
	Unnamed []phonology.Spec
}

// schedule is the accuracies that are exhausted in turn.
var schedule = []float64{0.001, 0.01, 0.1, 0.2, 0.3}

// hidden is the symbol of a sound that a tier does not keep.
const hidden = -1

// tier is a Tier over a lexicon. Sounds are numbered from 1, after the edge.
type tier struct {
	Tier
	sounds            *phonology.Table
	symbolOf, soundOf []int
	// observed counts trigrams, with words padded as ##word#.
	observed []float64
	// short has the classes for one slot or two, and long those for three.
	short, long *family
}

func newTier(described Tier, l phonotactics.Lexicon, s Settings) (*tier, error) {
	t := &tier{Tier: described, symbolOf: []int{edge}, soundOf: []int{edge}}
	var kept []phonology.Segment
	for i, sound := range l.Sounds.Segments {
		if t.symbolOf = append(t.symbolOf, hidden); t.Selects.Matches(sound) {
			kept, t.symbolOf[i+1], t.soundOf = append(kept, sound), len(t.soundOf), append(t.soundOf, i+1)
		}
	}
	if kept == nil {
		return nil, fmt.Errorf("no sound of these words is on the tier “%s”; choose other features for it", t.Name)
	}
	t.sounds = l.Sounds.Select(kept)
	visible, usual := t.sounds, hide(t.sounds, s.Unnamed)
	if t.Features != nil {
		var others []phonology.Spec
		for f := range l.Sounds.Features {
			if !slices.Contains(t.Features, f) {
				others = append(others, phonology.Spec{Feature: f, High: phonology.MaxValue})
			}
		}
		visible = hide(t.sounds, others)
		usual = visible
	}
	t.short = newFamily(naturalClasses(t.sounds, visible, usual, 4*s.Classes, s.Complements))
	t.long = newFamily(naturalClasses(t.sounds, visible, usual, s.Classes, s.Complements))
	n := len(t.soundOf)
	t.observed = make([]float64, n*n*n)
	for _, w := range l.Words {
		context := 0
		for _, sound := range w.Sounds {
			if symbol := t.symbolOf[sound+1]; symbol != hidden {
				t.observed[context*n+symbol] += w.Count
				context = context%n*n + symbol
			}
		}
		t.observed[context*n+edge] += w.Count
	}
	return t, nil
}

// Learner adds constraints to a grammar one by one.
type Learner struct {
	Settings
	lexicon phonotactics.Lexicon
	tiers   []*tier
	lengths []float64
	// accuracies is what is left of the schedule.
	accuracies  []float64
	constraints []candidate
	weights     []float64
	loss        float64
	search      search
	latest      machine
}

// New returns a learner with no constraints. The lexicon must have words.
func New(ctx context.Context, lexicon phonotactics.Lexicon, s Settings) (*Learner, error) {
	l := &Learner{Settings: s, lexicon: lexicon}
	l.accuracies = append(slices.DeleteFunc(slices.Clone(schedule), func(a float64) bool { return a >= s.Accuracy }), s.Accuracy)
	for _, described := range append([]Tier{{Name: "default", Longest: s.Longest}}, s.Tiers...) {
		t, err := newTier(described, lexicon, s)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		l.tiers = append(l.tiers, t)
	}
	for _, w := range lexicon.Words {
		l.lengths = append(l.lengths, make([]float64, max(len(w.Sounds)+1-len(l.lengths), 0))...)
		l.lengths[len(w.Sounds)] += w.Count
	}
	return l, l.fit(ctx, roughly)
}

// How near to their best the weights come, in standard errors, between constraints and at the end.
const (
	roughly = 0.1
	closely = 1e-4
)

// machine returns the machine of the grammar, in which one tier also keeps so many last symbols distinct.
// The next call overwrites it.
func (l *Learner) machine(open, distinct int) (*machine, error) {
	memories := make([]*memory, len(l.tiers))
	for t, tier := range l.tiers {
		kept := 0
		if t == open {
			kept = distinct
		}
		memories[t] = newMemory(t, len(tier.soundOf), l.constraints, kept)
	}
	l.latest.tiers, l.latest.lengths = l.tiers, l.lengths
	return &l.latest, l.latest.build(memories)
}

// expected returns the count that the grammar expects of each sequence of a length on a tier.
func (l *Learner) expected(t, length int) ([]float64, error) {
	m, err := l.machine(t, length-1)
	if err != nil {
		return nil, err
	}
	m.expect(l.constraints, l.weights)
	return shorten(m.trigrams(t), len(l.tiers[t].soundOf), length), nil
}

// Next adds the shortest and then most general constraint that is accurate
// enough, and fits all the weights again. It reports whether there was one.
func (l *Learner) Next(ctx context.Context) (bool, error) {
	for ; len(l.accuracies) > 0; l.accuracies = l.accuracies[1:] {
		for length := 1; length <= 3; length++ {
			best, err := l.best(ctx, length)
			if err != nil {
				return false, err
			}
			if best.classes != nil {
				return true, l.add(ctx, best)
			}
		}
	}
	return false, nil
}

func (l *Learner) best(ctx context.Context, length int) (candidate, error) {
	s := &l.search
	s.ctx, s.accuracy, s.taken, s.best = ctx, l.accuracies[0], l.constraints, candidate{}
	for t, tier := range l.tiers {
		if length > tier.Longest || length == 1 && t > 0 || ctx.Err() != nil { // a single sound needs no tier
			continue
		}
		expected, err := l.expected(t, length)
		if err != nil {
			return candidate{}, err
		}
		s.family, s.symbols, s.now = tier.short, len(tier.soundOf), candidate{tier: t, classes: make([]class, length)}
		if length == 3 {
			s.family = tier.long
		}
		s.run(shorten(tier.observed, s.symbols, length), expected)
	}
	return s.best, ctx.Err()
}

func (l *Learner) add(ctx context.Context, c candidate) error {
	l.constraints, l.weights = append(l.constraints, c), append(l.weights, firstWeight(c, l.Sigma))
	return l.fit(ctx, roughly)
}

// Give adds a constraint that the learner need not find. It has from one to three slots, with an edge only at an end.
func (l *Learner) Give(ctx context.Context, given Constraint) error {
	tier, c := l.tiers[given.Tier], candidate{tier: given.Tier}
	for _, s := range given.Slots {
		c.classes = append(c.classes, newClass(s, tier.sounds.Segments))
	}
	expected, err := l.expected(c.tier, len(c.classes))
	if err != nil {
		return err
	}
	c.observed, c.expected = sumOver(c.classes, shorten(tier.observed, len(tier.soundOf), len(c.classes))), sumOver(c.classes, expected)
	return l.add(ctx, c)
}

// sumOver sums the counts of the sequences that fill some slots.
func sumOver(classes []class, counts []float64) (sum float64) {
	if len(classes) == 0 {
		return counts[0]
	}
	width := len(counts) / int(classes[0].set.Len())
	for _, symbol := range classes[0].members {
		sum += sumOver(classes[1:], counts[symbol*width:][:width])
	}
	return sum
}

// Finish fits the weights closely.
func (l *Learner) Finish(ctx context.Context) error { return l.fit(ctx, closely) }

// LogLikelihood is the log probability of the words given their lengths, without the prior.
func (l *Learner) LogLikelihood() float64 {
	likelihood := -l.loss
	for _, w := range l.weights {
		likelihood += w * w / (2 * l.Sigma * l.Sigma)
	}
	return likelihood
}

// Grammar returns a copy of the grammar so far.
func (l *Learner) Grammar() *Grammar {
	sounds := 0.0
	for length, words := range l.lengths {
		sounds += float64(length) * words
	}
	// A foreign sound is taken to be as rare as one occurrence, against the average sound.
	g := &Grammar{Sounds: l.lexicon.Sounds, Foreign: math.Log1p(sounds / float64(len(l.lexicon.Sounds.Segments))), positions: l.lexicon.Positions()}
	for _, t := range l.tiers {
		g.Tiers = append(g.Tiers, t.Tier)
	}
	for k, c := range l.constraints {
		found := Constraint{Tier: c.tier, Weight: l.weights[k], Observed: c.observed, Expected: c.expected}
		for _, class := range c.classes {
			found.Slots = append(found.Slots, class.Slot)
		}
		g.Constraints = append(g.Constraints, found)
	}
	return g
}
