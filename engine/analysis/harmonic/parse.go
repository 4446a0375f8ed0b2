package harmonic

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/document"
	"harmonium/engine/grammar"
	"harmonium/engine/harmony/parser"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var parse = analysis.Define(analysis.Description{
	Name: "parse", Title: "Parse with a network", Group: group, Reads: document.Grammar, Manual: manual, Random: true, Pace: 4,
	Question: "Can a network find a sentence’s tree just by raising its Harmony?",
	Numbers:  []string{"found", "sweeps"},
}, runParse)

var generate = analysis.Define(analysis.Description{
	Name: "generate-tree", Title: "Generate with a network", Group: group, Reads: document.Grammar, Manual: manual, Random: true, Pace: 3,
	Question: "What sentence does a network make when it is given only the root of a tree?",
	Numbers:  []string{"found", "sweeps", "words"},
}, runGenerate)

// search is how a parser network looks for a tree.
type search struct {
	Weights string `name:"weights" label:"Weights" default:"tilted" choices:"tilted=Tilted|plain=Plain" help:"Plain weights make every fault cost 1. Tilted ones have the same best states, and reach them far sooner."`
	Sweeps  int    `name:"sweeps" label:"Most sweeps" default:"40000" min:"1" max:"1e7" rare:"" help:"When to give up. In a sweep, each free unit has one turn."`
}

func (s search) tilt(tilted parser.Tilt) parser.Tilt {
	if s.Weights == "plain" {
		return parser.Plain
	}
	return tilted
}

type parseSettings struct {
	Sentence string `name:"sentence" label:"Sentence" prompt:"" help:"Words of the grammar, with spaces between them."`
	search
}

type generateSettings struct {
	Words int    `name:"words" label:"Words (0 = any)" default:"0" min:"0" max:"60" help:"The sentence’s length."`
	Root  string `name:"root" label:"Root" help:"The category to grow from. Blank is the start symbol."`
	Depth int    `name:"depth" label:"Depth (0 = automatic)" default:"0" min:"0" max:"12" when:"words=0" help:"The most levels below the root, once long rules are split in two."`
	search
}

// ParseResult is the JSON of parse and generate-tree.
type ParseResult struct {
	// Found says that the network reached Harmony 0. Tree is null unless it did.
	Found    bool          `json:"found"`
	Tree     *grammar.Tree `json:"tree"`
	Sentence string        `json:"sentence"`
	// Grammatical is the chart parser's verdict on the sentence.
	Grammatical bool    `json:"grammatical"`
	Harmony     float64 `json:"harmony"`
	Sweeps      int     `json:"sweeps"`
	Units       int     `json:"units"`
	Connections int     `json:"connections"`
}

// openForm reads a document's grammar, for trees of the named category or else of its start symbol.
func openForm(d *document.Document, root string) (*parser.Form, grammar.Symbol, error) {
	g, err := grammars.Of(d)
	if err != nil {
		return nil, 0, err
	}
	form, err := parser.Normalise(g, g.Start)
	if root = tidy(root); err != nil || root == "" {
		return form, g.Start, err
	}
	symbol := grammar.Symbol(slices.Index(g.Names[:g.Categories], root))
	if symbol < 0 {
		return nil, 0, fmt.Errorf("the grammar has no category “%s” to be the root; choose one of %s", root, styled.List(styled.Literals(g.Names[:g.Categories]), "and", 12))
	}
	if !slices.Contains(form.Roots(), symbol) {
		form, err = parser.Normalise(g, symbol)
	}
	return form, symbol, err
}

func runParse(job *analysis.Job, settings parseSettings) (*analysis.Result, error) {
	form, _, err := openForm(job.Document, "")
	if err != nil {
		return nil, err
	}
	words, err := form.Grammar.Split(settings.Sentence)
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return noSentence(job, form), nil
	}
	network, err := form.Compile(parser.Layout{Spans: true, Size: len(words), Tilt: settings.tilt(parser.BottomUp)})
	if err != nil {
		return nil, err
	}
	w := watch(network.Parse(words, job.Seed))
	if err := w.settle(job, settings.Sweeps); err != nil {
		return nil, err
	}
	forest, err := form.Grammar.Parse(job.Context, words)
	if err != nil {
		return nil, err
	}
	var again []report.Button
	if forest.Count > 1 || forest.Count > 0 && !w.Done() {
		again = append(again, analysis.Reseed(job, "Parse afresh"))
	}
	result := w.result(strings.Join(form.Grammar.Spell(words), " "), forest.Count > 0)
	result.Report.Add(report.Lead(w.verdict(forest)), w.panels(), w.aside(chartCheck(form.Grammar, words, forest), again...))
	if !w.Done() && forest.Count > 0 {
		result.Report.Add(treeFigure("The chart parser’s tree, as a check", forest.Trees(1)[0].Tree))
	}
	if form.Grammar.Probabilistic {
		result.Report.Add(probabilityNote)
	}
	return result, nil
}

const probabilityNote = report.Note("The network takes no notice of the rules’ probabilities: every tree has Harmony 0.")

// noSentence offers some sentences. It also answers for the empty one, which needs no network.
func noSentence(job *analysis.Job, form *parser.Form) *analysis.Result {
	tree := form.EmptyTree()
	result := &analysis.Result{Data: ParseResult{Found: tree != nil, Tree: tree, Grammatical: tree != nil}}
	var examples report.Buttons
	for _, example := range form.Grammar.Examples(rand.New(rand.NewPCG(job.Seed, 0)), 6, 10) {
		if sentence := example.Sentence(); sentence != "" {
			examples = append(examples, report.Button{Label: styled.Literal(sentence), Action: report.Action{Setting: "sentence", Value: sentence}})
		}
	}
	result.Report.Add(report.Lead("Give the network a sentence to parse."), examples)
	if tree != nil {
		result.Report.Add(treeFigure("The empty sentence is grammatical, and needs no network", tree))
	}
	return result
}

func (w *watcher) verdict(forest *grammar.Forest) styled.Text {
	switch {
	case w.Done():
		return "The network found a tree in " + styled.Count(w.Sweeps, "sweep") + ". Its Harmony is 0, which only a grammatical tree has."
	case !w.Network.Rooted():
		return "No parse: no tree has " + styled.Count(w.Network.Layout.Size, "word") + ", so the network has no units. The chart parser agrees that the sentence is ungrammatical."
	case forest.Count == 0:
		return "The network found no parse in " + styled.Count(w.Sweeps, "sweep") + ". A chart parser, which checks by trying every rule, says that there is none: the sentence is ungrammatical."
	}
	return "The network found no parse in " + styled.Count(w.Sweeps, "sweep") + ", but the chart parser says that one exists. Parse afresh, or allow more sweeps."
}

func chartCheck(g *grammar.Grammar, words []grammar.Symbol, forest *grammar.Forest) styled.Text {
	switch {
	case forest.Count > 1e9:
		return "A chart parser finds more than a billion trees. Chance decides which the network finds."
	case forest.Count > 1:
		return "A chart parser finds " + styled.Count(int(forest.Count), "tree") + ", so the sentence is ambiguous. Chance decides which the network finds."
	case forest.Count == 1:
		return "As a check, a chart parser tries every rule, and finds exactly one tree."
	case forest.Reached == len(words):
		return "A chart parser finds no tree: the sentence stops too soon."
	}
	return styled.Literal("A chart parser finds no tree: no sentence begins “" + strings.Join(g.Spell(words[:forest.Reached+1]), " ") + "”.")
}

// network compiles the layout that the settings ask for. An automatic depth leaves a little room for recursion.
func (s generateSettings) network(form *parser.Form) (*parser.Network, error) {
	const spare = 3
	layout := parser.Layout{Spans: s.Words > 0, Size: cmp.Or(s.Words, s.Depth), Tilt: s.tilt(parser.TopDown)}
	name, least := form.Grammar.Names[form.Start], form.LeastDepth()
	switch {
	case layout.Spans:
	case least == 0:
		return nil, fmt.Errorf("no %s with words fits within the limit of %d levels; try setting the number of words instead", name, parser.MaxDepth)
	case s.Depth == 0:
		for layout.Size = min(least+spare, parser.MaxDepth); layout.Size > least; layout.Size-- {
			if network, err := form.Compile(layout); err == nil {
				return network, nil
			}
		}
	case s.Depth < least:
		return nil, fmt.Errorf("the lowest %s needs a depth of %d; raise the depth, or set it to 0", name, least)
	}
	network, err := form.Compile(layout)
	if err == nil && !network.Rooted() {
		err = fmt.Errorf("no %s has %s; try another number, or 0 for any", name, styled.Count(s.Words, "word"))
	}
	return network, err
}

func runGenerate(job *analysis.Job, settings generateSettings) (*analysis.Result, error) {
	form, root, err := openForm(job.Document, settings.Root)
	if err != nil {
		return nil, err
	}
	network, err := settings.network(form)
	if err != nil {
		return nil, err
	}
	run := network.Generate(root, job.Seed)
	if run == nil { // one of several roots was named, and does not fit: alone, it gets its own depth or its own message
		if form, err = parser.Normalise(form.Grammar, root); err == nil {
			network, err = settings.network(form)
		}
		if err != nil {
			return nil, err
		}
		run = network.Generate(root, job.Seed)
	}
	w := watch(run)
	if err := w.settle(job, settings.Sweeps); err != nil {
		return nil, err
	}
	if !w.Done() {
		result := w.result("", false)
		result.Report.Add(report.Lead("The network finished no tree in "+styled.Count(w.Sweeps, "sweep")+". Try tilted weights, or a smaller tree."), w.panels(), w.aside(""))
		return result, nil
	}
	tree := network.Tree(w.Pattern())
	result := w.result(tree.Sentence(), form.Grammar.Derives(tree))
	result.Numbers["words"] = float64(len(tree.Words()))
	check := styled.Text("As a check, every phrase follows a rule.")
	if !result.Data.(ParseResult).Grammatical {
		check = "The tree breaks one of the grammar’s rules."
	}
	result.Report.Add(report.Lead("In "+styled.Count(w.Sweeps, "sweep")+", the network grew “"+styled.Literal(tree.Sentence()).With(styled.Bold)+"”."), w.panels(), w.aside(check, analysis.Reseed(job, "Grow another")))
	if form.Grammar.Probabilistic {
		result.Report.Add(probabilityNote)
	}
	return result, nil
}
