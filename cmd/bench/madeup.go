package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"harmonium/engine/analysis/connectionist"
	"harmonium/engine/analysis/corpus"
	"harmonium/engine/analysis/exercise"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/analysis/harmonic"
	"harmonium/engine/analysis/morphology"
	"harmonium/engine/analysis/syllabic"
	"harmonium/engine/analysis/wordlist"
	"harmonium/engine/document"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
	"harmonium/projects"
)

// data makes up a project of some size, the same on every run.
type data func(n int) *project.Project

type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(1, 1))} }

// skewed draws a number below n, most often a low one.
func (d dice) skewed(n int) int { return int(float64(n) * d.Float64() * d.Float64()) }

func (d dice) letter(of string) string { return string([]rune(of)[d.skewed(len([]rune(of)))]) }

func (d dice) word(syllables int) (w string) {
	for range syllables {
		if w += d.letter("tknmpslrdbgfvzhw"); d.IntN(8) == 0 {
			w += d.letter("rl")
		}
		if w += d.letter("aiueo"); d.IntN(3) == 0 {
			w += d.letter("nslrmk")
		}
	}
	return w
}

// words draws n different words.
func (d dice) words(n int) (all []string) {
	for seen := map[string]bool{}; len(all) < n; {
		if w := d.word(1 + d.IntN(3)); !seen[w] {
			seen[w], all = true, append(all, w)
		}
	}
	return all
}

func holding(documents ...*document.Document) *project.Project {
	p, _ := project.New("Made up", tableau.Blank()).AddDocuments(documents...)
	return p
}

func tabled(kind document.Kind, tables ...document.Table) *document.Document {
	return &document.Document{Name: string(kind), Kind: kind, Tables: tables}
}

func rowsOf(n int, row func(i int) []string) [][]string {
	rows := make([][]string, n)
	for i := range rows {
		rows[i] = row(i)
	}
	return rows
}

// randomTableaux have winners that the order of the constraints explains.
func randomTableaux(inputs, perInput int) *tableau.Set {
	const constraints = 12
	random := newDice()
	set := &tableau.Set{Languages: []tableau.Language{tableau.NewLanguage(tableau.FirstLanguage, constraints)}}
	for k := range constraints {
		set.Constraints = append(set.Constraints, tableau.NewConstraint(styled.Sprintf("C%d", k+1)))
	}
	for i := range inputs {
		in := &tableau.Input{ID: tableau.NewID(), Form: styled.Sprintf("ʃa%06d", i), Weight: 1}
		best := 0
		for j := range perInput {
			c := set.NewCandidate(styled.Sprintf("%s.%d", in.Form, j))
			for k := range c.Marks {
				c.Marks[k] = float64(random.IntN(3))
			}
			if in.Candidates = append(in.Candidates, c); slices.Compare(c.Marks, in.Candidates[best].Marks) < 0 {
				best = j
			}
		}
		in.Candidates[best].Attest(0).Winner = true
		set.Inputs = append(set.Inputs, in)
	}
	return set
}

func candidateData(n int) *project.Project { return project.New("Made up", randomTableaux(n/10, 10)) }

func wordData(n int) *project.Project {
	words := newDice().words(n)
	return holding(wordlist.Document("Words", rowsOf(n, func(i int) []string { return []string{words[i], strconv.Itoa(n / (i + 1))} })))
}

// inflected makes up pairs, and 50 rated wugs.
func inflected(n int, inflect func(d dice, base string) string) *project.Project {
	const wugs = 50
	d := newDice()
	words := d.words(n + wugs)
	pairs := rowsOf(n, func(i int) []string { return []string{words[i], inflect(d, words[i]), strconv.Itoa(n / (i + 1))} })
	rated := rowsOf(wugs, func(i int) []string { return []string{words[n+i], inflect(d, words[n+i]), strconv.Itoa(1 + d.IntN(7))} })
	return holding(tabled(document.Pairs, morphology.Pairs.Sheets[0].Table(pairs)).WithOption("wugs", "wugs").WithOption("spelling", "ipa"),
		tabled(document.Wugs, morphology.Wugs.Sheets[0].Table(rated)))
}

func pairData(n int) *project.Project {
	return inflected(n, func(d dice, base string) string {
		if at := strings.LastIndexAny(base, "aiueo"); d.IntN(10) == 0 {
			return base[:at] + d.letter("oue") + base[at+1:]
		} else if at == len(base)-1 {
			return base + "n"
		}
		return base + []string{"en", "a", "ir"}[d.skewed(3)]
	})
}

// infixData is the hardest case for minimal generalization: one change, with contexts on both sides and no pattern in them.
func infixData(n int) *project.Project {
	return inflected(n, func(d dice, base string) string {
		at := 1 + d.IntN(len(base)-1)
		return base[:at] + "ʃ" + base[at:]
	})
}

// grammarData has n words in five classes.
func grammarData(n int) *project.Project { return holding(madeUpGrammar(n)) }

func madeUpGrammar(n int) *document.Document {
	var rules strings.Builder
	rules.WriteString("S -> NP VP\nNP -> D N [0.6] | D A N [0.25] | NP PP [0.15]\nVP -> V NP [0.8] | VP PP [0.2]\nPP -> P NP\n")
	for i, w := range newDice().words(n) {
		fmt.Fprintf(&rules, "%c -> '%s'\n", "DNVAP"[i%5], w)
	}
	return grammars.Document("Grammar", rules.String())
}

// madeUpSentence is a sentence of any made-up grammar, with about n words and many trees.
func madeUpSentence(n int) string {
	w := newDice().words(5)
	return strings.Join(slices.Concat([]string{w[0], w[1], w[2], w[0], w[1]}, slices.Repeat([]string{w[4], w[0], w[1]}, max(n-5, 0)/3)), " ")
}

// sentenceData has n sentences of a grammar of 50 words.
func sentenceData(n int) *project.Project {
	d, words := newDice(), newDice().words(50)
	sentences := rowsOf(n, func(int) []string {
		classes := "DN"[:1+d.IntN(2)] + "-V-DN" + strings.Repeat("PDN", d.skewed(4))
		var sentence []string
		for _, class := range strings.NewReplacer("DN-", "DN", "D-", "DAN", "-", "").Replace(classes) {
			sentence = append(sentence, words[5*d.skewed(10)+strings.IndexRune("DNVAP", class)])
		}
		return []string{strings.Join(sentence, " ")}
	})
	patterns := corpus.Patterns.Table([][]string{{words[0] + " N V " + words[5] + " N", "Generalization", "Simple"}})
	return holding(tabled(document.Sentences, corpus.Sentences.Table(sentences), patterns).WithOption("grammar", "Grammar"), madeUpGrammar(50))
}

// patternData has n patterns of 12 inputs, whose target is the parity of three.
func patternData(n int) *project.Project {
	d, heads := newDice(), append(strings.Split("abcdefghijkl", ""), "target")
	return holding(tabled(document.Patterns, document.NewTable(connectionist.PatternsTable, heads, rowsOf(n, func(int) []string {
		bits := d.IntN(1 << 12)
		return strings.Split(fmt.Sprintf("%012b%d", bits, (bits^bits>>1^bits>>2)&1), "")
	}))))
}

func stimulusData(n int) *project.Project {
	d := newDice()
	return holding(tabled(document.Stimuli, syllabic.StimuliKind.Sheets[0].Table(rowsOf(n, func(int) []string {
		x, y := d.word(1), d.word(1)
		return []string{x + " " + y + " " + x + y, x + " " + y + " " + x + d.word(1)}
	}))))
}

// harmonyData has n units, each with five links, and all but 12 of them clamped.
func harmonyData(n int) *project.Project {
	d, sheets := newDice(), harmonic.Kind.Sheets
	return holding(tabled(document.HarmonyNetwork,
		sheets[0].Table(rowsOf(5*n, func(i int) []string {
			return []string{fmt.Sprint("u", i/5), fmt.Sprint("u", (i/5+1+i%5)%n), fmt.Sprintf("%.2f", d.NormFloat64())}
		})),
		sheets[1].Table(rowsOf(n, func(i int) []string {
			return []string{fmt.Sprint("u", i), "-0.5", map[bool]string{true: "off", false: "clamped on"}[i < 12]}
		}))))
}

// networkData has n patterns, and a random network of 20 hidden units to test on them.
func networkData(n int) *project.Project {
	d := newDice()
	var weights [][]string
	for h := range 20 {
		for _, input := range "abcdefghijkl" {
			weights = append(weights, []string{string(input), fmt.Sprint("h", h), fmt.Sprintf("%.2f", d.NormFloat64())})
		}
		weights = append(weights, []string{fmt.Sprint("h", h), "target", fmt.Sprintf("%.2f", d.NormFloat64())})
	}
	network := tabled(document.Network, connectionist.NetworkKind.Sheets[0].Table(weights))
	return holding(network.WithOption("patterns", "patterns"), patternData(n).Documents[0])
}

func exerciseData(n int) *project.Project {
	p, _, _ := exercise.Add(&project.Project{}, candidateData(n).Tableaux[0], 0, project.Hidden{Ranking: true}, "")
	return p
}

// lesson is for jobs that grow by a setting.
func lesson(name string) data {
	return func(int) *project.Project {
		p, _ := projects.Open(name)
		return p
	}
}

func nothing(int) *project.Project { return project.New("Made up", tableau.Blank()) }
