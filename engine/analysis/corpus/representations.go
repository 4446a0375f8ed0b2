package corpus

import (
	"errors"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/neural/space"
	"harmonium/engine/report"
	"harmonium/engine/sentences"
	"harmonium/engine/styled"
)

var representations = analysis.Define(analysis.Description{
	Name: "word-map", Title: "Map a network’s words", Group: menuGroup, Reads: document.Sentences, Manual: manual, Example: "categories", Random: true,
	Question: "Which words does a network treat alike, and what path does a sentence take through its states?",
}, runRepresentations)

type mapSettings struct {
	Sentence string   `name:"sentence" label:"Sentence to follow" prompt:"" help:"Type a sentence to see its path through the network’s states."`
	Clusters int      `name:"clusters" label:"Groups" default:"2" min:"1" max:"8" help:"Into how many groups the tree is cut, for the map."`
	Models   []string `name:"models" label:"Networks" default:"esn+" choices:"esn=Echo state network (ESN)|esn+=ESN+|srn=Recurrent network (SRN)" help:"Each network gets a tree, a map and a path."`
	Layer    string   `name:"layer" label:"A word is" default:"state" choices:"state=Its average state|input=Its input weights" help:"The units’ activations just after the word, averaged over training; or the weights by which it reaches them."`
	Linkage  string   `name:"linkage" label:"Linkage" default:"ward" choices:"ward=Ward|average=Average|complete=Complete|single=Single" rare:"" help:"How the distance between two groups of words is measured."`
	Words    int      `name:"words" label:"Words shown" default:"40" min:"2" max:"500" rare:"" help:"Only so many of the commonest words are drawn."`
	echoSettings
	elmanSettings
	reading
}

// MapResult is the JSON of word-map, by model.
type MapResult map[string]WordMap

// WordMap is how one network arranges words.
type WordMap struct {
	// Groups are the tree's highest branches.
	Groups [][]string `json:"groups"`
	// Words and Path have coordinates on the first two principal components, of the words and of the states.
	Words map[string][]float64 `json:"words"`
	Path  [][]float64          `json:"path"`
}

// vectors are the commonest words as one network has them.
type vectors struct{ states, inputs [][]float64 }

type vectorsKey struct {
	network sentences.Network
	words   int
}

func runRepresentations(job *analysis.Job, settings mapSettings) (*analysis.Result, error) {
	s, err := begin(job, studyKey{reading: settings.reading})
	if err != nil {
		return nil, err
	}
	m := mapper{study: s, mapSettings: settings, words: s.counts(s.training).words}
	if m.words = m.words[:min(len(m.words), settings.Words)]; len(m.words) < 2 {
		return nil, errors.New("a map needs at least two different words; add more sentences to the corpus")
	}
	if m.followed, _, err = s.typed(settings.Sentence); err != nil {
		return nil, err
	}
	if len(m.followed) == 0 {
		m.followed = s.whole.training[0]
	}
	data := MapResult{}
	result := &analysis.Result{Data: data}
	for _, model := range settings.Models {
		network, err := s.trainer(job).network(model, settings.echoSettings, settings.elmanSettings)
		if err != nil {
			return nil, err
		}
		found, blocks, err := m.draw(job, styled.Text(titles[model]), network)
		if err != nil {
			return nil, err
		}
		if data[model] = found; result.Report.Blocks == nil {
			result.Report.Add(found.lead(titles[model]))
		}
		result.Report.Add(blocks...)
	}
	result.Report.Add(report.Note("Words that join near their own end of the tree are alike to the network. A map keeps the two directions in which they differ most (principal components), with each one’s share of the variance."))
	result.Report.Add(append(modelNotes(settings.Models), s.notes()...)...)
	return result, nil
}

func (w WordMap) lead(title string) report.Lead {
	const named, groups = 3, 4
	var lists []styled.Text
	for _, words := range w.Groups[:min(len(w.Groups), groups)] {
		list := styled.Join(styled.Literals(words[:min(len(words), named)]), ", ")
		if len(words) > named {
			list += " …"
		}
		lists = append(lists, "“"+list+"”")
	}
	if len(w.Groups) > groups {
		lists = append(lists, "others")
	}
	return report.Lead(styled.Sprintf("To the %s, the words fall into %s: %s.", title, styled.Count(len(w.Groups), "group"), styled.List(lists, "and", len(lists))))
}

// mapper draws the same words and sentence for each network.
type mapper struct {
	*study
	mapSettings
	words    []sentences.Word
	followed sentences.Sentence
}

func (m mapper) draw(job *analysis.Job, title styled.Text, network sentences.Network) (WordMap, []report.Block, error) {
	v, err := analysis.Remember(job, vectorsKey{network, len(m.words)}, func() (v vectors, err error) {
		means, err := sentences.MeanStates(job.Context, network, m.training, m.vocabulary.Len())
		for _, w := range m.words {
			v.states, v.inputs = append(v.states, means[w]), append(v.inputs, network.Input(w))
		}
		return v, err
	})
	if err != nil {
		return WordMap{}, nil, err
	}
	points := v.states
	if m.Layer == "input" {
		points = v.inputs
	}
	root, axes := space.Agglomerate(points, space.Linkage(m.Linkage)), space.Principal(points, 2)
	found, words := WordMap{Words: map[string][]float64{}}, plane(title+": map of the words", axes)
	for k, cluster := range root.Cut(m.Clusters) {
		var spellings []string
		for _, i := range slices.Sorted(slices.Values(cluster.Points)) {
			at, spelling := axes.Project(points[i]), m.spelling(m.words[i])
			found.Words[spelling], spellings = at, append(spellings, spelling)
			words.Dots = append(words.Dots, report.Dot{X: at[0], Y: at[1], Label: m.name(m.words[i]), Group: k, Action: report.Action{Hint: m.name(m.words[i])}})
		}
		found.Groups, words.Groups = append(found.Groups, spellings), append(words.Groups, styled.Integer(k+1))
	}

	var states [][]float64
	if err := network.Hear(job.Context, m.narrowed([]sentences.Sentence{m.followed}), func(_ sentences.Word, _ int, state []float64) {
		states = append(states, slices.Clone(state))
	}); err != nil {
		return found, nil, err
	}
	axes = space.Principal(v.states, 2)
	path := plane(title+": path of the sentence", axes)
	for i, state := range v.states {
		at := axes.Project(state)
		path.Dots = append(path.Dots, report.Dot{X: at[0], Y: at[1], Label: m.name(m.words[i]), Action: report.Action{Hint: "The average state after “" + m.name(m.words[i]) + "”"}})
	}
	for i, state := range states {
		at := axes.Project(state)
		found.Path = append(found.Path, at)
		path.Path = append(path.Path, report.Dot{X: at[0], Y: at[1], Label: styled.Sprintf("%d %s", i+1, m.whole.name(m.followed[i]))})
	}
	const tall = 440 // so that the words do not crowd in cards that are scrolled to
	tree := report.Tree{Caption: title + ": which words are alike", Root: m.branch(root), Dendrogram: true}
	blocks := []report.Block{
		report.Panels{{Blocks: []report.Block{tree}, Least: tall}, {Blocks: []report.Block{words}, Hint: "a shape for each group", Least: tall}},
		report.Panels{{Blocks: []report.Block{path}, Hint: "circles are each word’s average state", Wide: true, Least: tall}},
	}
	if m.Sentence != "" {
		slices.Reverse(blocks) // what is being typed should be in sight
	}
	return found, blocks, nil
}

func plane(caption styled.Text, axes space.Components) report.Plane {
	return report.Plane{Caption: caption, XLabel: "component 1 (" + styled.Percent(axes.Shares[0]).String() + ")", YLabel: "component 2 (" + styled.Percent(axes.Shares[1]).String() + ")"}
}

func (m mapper) branch(c *space.Cluster) *report.Node {
	if c.Left == nil {
		return &report.Node{Label: m.name(m.words[c.Points[0]])}
	}
	return &report.Node{Height: c.Height, Children: []*report.Node{m.branch(c.Left), m.branch(c.Right)}}
}
