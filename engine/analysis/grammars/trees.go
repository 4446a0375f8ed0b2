package grammars

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/grammar"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// All lists the analyses.
var All = []*analysis.Analysis{trees}

var trees = analysis.Define(analysis.Description{
	Name: "trees", Title: "Derive a sentence", Group: "Sentences", Manual: "grammars", Reads: document.Grammar, Random: true, Pace: 2,
	Question: "Is this sentence grammatical, and how do the rules build its trees?",
	Numbers:  []string{"trees"},
}, runTrees)

type treesSettings struct {
	Sentence string `name:"sentence" label:"Sentence" prompt:"" help:"Words of the grammar, with spaces between them. Leave it blank for a sentence chosen by chance."`
	Most     int    `name:"most" label:"Trees to draw" default:"6" min:"1" max:"100" help:"An ambiguous sentence has several trees; the likeliest come first."`
}

// TreesResult is the JSON of trees.
type TreesResult struct {
	Words       []string `json:"words"`
	Grammatical bool     `json:"grammatical"`
	// Count is null if there are endlessly many trees.
	Count         float64         `json:"count"`
	Trees         []*grammar.Tree `json:"trees"`
	Probabilities []float64       `json:"probabilities"`
}

// Tree returns a tree as a report draws it, with its words in italics.
func Tree(t *grammar.Tree) *report.Node {
	all := math.MaxInt
	return partTree(t, &all)
}

// partTree applies only so many rules, from the top left. The category that was rewritten last is marked.
func partTree(t *grammar.Tree, rules *int) *report.Node {
	node := &report.Node{Label: styled.Literal(t.Label)}
	if t.Word {
		node.Label = node.Label.With(styled.Italic)
		return node
	}
	*rules--
	if node.Faint, node.Marked = *rules < 0, *rules == 0; node.Faint {
		return node
	}
	for _, child := range t.Children {
		node.Children = append(node.Children, partTree(child, rules))
	}
	if node.Children == nil {
		node.Children = []*report.Node{{Label: "ε"}}
	}
	return node
}

// phrases lists a tree's categories in the order of its leftmost derivation.
func phrases(t *grammar.Tree) (all []*grammar.Tree) {
	if t.Word {
		return nil
	}
	all = append(all, t)
	for _, child := range t.Children {
		all = append(all, phrases(child)...)
	}
	return all
}

func quoted(words []string) styled.Text {
	const most = 20
	if len(words) > most {
		words = append([]string{"…"}, words[len(words)-most:]...)
	}
	return "“" + styled.Literal(strings.Join(words, " ")) + "”"
}

// Trees parses a typed sentence with a chart, and reports its likeliest trees or where it goes wrong.
func Trees(ctx context.Context, g *grammar.Grammar, sentence string, most int) (TreesResult, []report.Block, error) {
	words, err := g.Split(sentence)
	result := TreesResult{Words: g.Spell(words), Trees: []*grammar.Tree{}, Probabilities: []float64{}}
	if unknown := (grammar.UnknownWordError{}); errors.As(err, &unknown) {
		result.Words = strings.Fields(sentence)
		return result, []report.Block{report.Lead("Ungrammatical: " + styled.Literal(err.Error()) + ".")}, nil
	}
	forest, err := g.Parse(ctx, words)
	if err != nil {
		return result, nil, err
	}
	result.Grammatical, result.Count = forest.Count > 0, forest.Count
	blocks := []report.Block{report.Lead(verdict(forest, result.Words))}
	for i, parse := range forest.Trees(most) {
		tree := report.Tree{Root: Tree(parse.Tree)}
		if forest.Count > 1 {
			tree.Caption = styled.Sprintf("Tree %d", i+1)
		}
		if g.Probabilistic {
			tree.Caption = styled.Sprintf("%s, with probability %.3g", cmp.Or(tree.Caption, "The tree"), parse.Probability)
		}
		result.Trees, result.Probabilities, blocks = append(result.Trees, parse.Tree), append(result.Probabilities, parse.Probability), append(blocks, tree)
	}
	if drawn := len(result.Trees); float64(drawn) < forest.Count {
		blocks = append(blocks, report.Note("Only "+styled.Count(drawn, "tree")+styled.Agree(drawn, " is", " are")+" drawn."))
	}
	return result, blocks, nil
}

func verdict(f *grammar.Forest, words []string) styled.Text {
	switch {
	case math.IsInf(f.Count, 1):
		return "Grammatical, with endlessly many trees, since a category can be rewritten as itself."
	case f.Count > 1e15:
		return styled.Sprintf("Grammatical and ambiguous: it has about %.2g trees.", f.Count)
	case f.Count > 1:
		return "Grammatical and ambiguous: it has " + styled.Count(int(f.Count), "tree") + "."
	case f.Count == 1:
		return "Grammatical: it has one tree."
	case f.Reached == len(words):
		return "Ungrammatical so far: the sentence needs more words."
	case f.Reached == 0:
		return "Ungrammatical: no sentence begins with " + quoted(words[:1]) + "."
	}
	return "Ungrammatical: " + quoted(words[f.Reached:f.Reached+1]) + " cannot follow " + quoted(words[:f.Reached]) + "."
}

// Examples gives a few different sentences that are short enough to read.
func Examples(g *grammar.Grammar, seed uint64, n int) (sentences []string) {
	if len(g.Rules) == 0 {
		return nil
	}
	shortest, _ := g.Shortest(g.Start)
	for _, t := range g.Examples(rand.New(rand.NewPCG(seed, 0)), n, min(shortest, grammar.MaxWords-10)+10) {
		sentences = append(sentences, t.Sentence())
	}
	return sentences
}

// Shown writes a sentence, which may be empty, for a reader.
func Shown(sentence string) styled.Text {
	if sentence == "" {
		return "ε (no words)"
	}
	return styled.Literal(sentence)
}

func runTrees(job *analysis.Job, settings treesSettings) (*analysis.Result, error) {
	g, err := Of(job.Document)
	if err != nil {
		return nil, err
	}
	if settings.Sentence == "" {
		examples := Examples(g, job.Seed, 1)
		if examples == nil {
			return nil, fmt.Errorf("the grammar has no sentence within the limit of %d words; give it a shorter one", grammar.MaxWords)
		}
		settings.Sentence = examples[0]
	}
	data, blocks, err := Trees(job.Context, g, settings.Sentence, settings.Most)
	if err != nil {
		return nil, err
	}
	result := &analysis.Result{Data: data, Report: report.Report{Blocks: blocks}, Numbers: map[string]float64{}}
	if !math.IsInf(data.Count, 1) {
		result.Numbers["trees"] = data.Count
	}
	if len(data.Trees) > 0 {
		err = derive(job, data.Trees[0])
	}
	return result, err
}

// derive shows a tree growing, a rule at a time.
func derive(job *analysis.Job, tree *grammar.Tree) error {
	steps := phrases(tree)
	for i, phrase := range steps {
		if err := job.Step(func() analysis.Progress {
			rules, rule := i+1, phrase.Label+" →"
			for _, child := range phrase.Children {
				rule += " " + child.Label
			}
			if len(phrase.Children) == 0 {
				rule += " ε"
			}
			return analysis.Progress{
				Fraction: float64(rules) / float64(len(steps)), Status: fmt.Sprintf("rule %d of %d", rules, len(steps)),
				Report: report.Report{Blocks: []report.Block{report.Lead("Apply the rule " + styled.Literal(rule) + "."), report.Tree{Root: partTree(tree, &rules)}}},
			}
		}); err != nil {
			return err
		}
	}
	return nil
}
