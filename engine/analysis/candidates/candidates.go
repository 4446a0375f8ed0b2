// Package candidates holds the analyses that generate their own candidates:
// contenders, serial derivations, and serial typology.
package candidates

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/ot"
	"harmonium/engine/ot/constraint"
	"harmonium/engine/ot/generation"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/report"
	"harmonium/engine/report/tableaux"
	"harmonium/engine/styled"
)

// All lists the analyses.
var All = []*analysis.Analysis{contenders, derive, serialTypology}

const group = "Candidates"

// Source has the settings that stand in for the tableaux's own constraints and generator.
type Source struct {
	Constraints string `name:"constraints" label:"Other constraints" rare:"" help:"Library names or definitions to use in place of those of the tableaux, highest first, with commas between them: Onset, NoCoda, Max."`
	Generator   string `name:"generator" label:"Generator" rare:"" default:"usual" choices:"usual=That of the tableaux|chosen=As chosen here" help:"Where the tableaux have none, or with other constraints, it is the one that the constraints suggest."`
	Delete      bool   `name:"delete" label:"Delete" rare:"" when:"generator=chosen" default:"false" help:"Any segment may be left out."`
	Insert      string `name:"insert" label:"Insert" rare:"" when:"generator=chosen" help:"Segments, with spaces between them: ə ʔ."`
	Change      string `name:"change" label:"Change" rare:"" when:"generator=chosen" help:"Features, with commas between them: voice, place."`
	Swap        bool   `name:"swap" label:"Swap neighbours" rare:"" when:"generator=chosen" default:"false" help:"Two segments may change places."`
	Syllabify   bool   `name:"syllabify" label:"Build syllables" rare:"" when:"generator=chosen" default:"false" help:"They are built anyway if a constraint looks at them."`
	Margin      int    `name:"margin" label:"Longest onset or coda" rare:"" when:"generator=chosen" default:"0" min:"0" max:"6" help:"1 gives (C)V(C) syllables, and 0 the input’s longest cluster."`
	Feet        bool   `name:"feet" label:"Build feet" rare:"" when:"generator=chosen" default:"false" help:"At least one, of one or two syllables."`
	MainStress  bool   `name:"main-stress" label:"Choose a main stress" rare:"" when:"generator=chosen" default:"false" help:"Builds feet, and makes one of them the strongest."`
	MostChanges int    `name:"most-changes" label:"Most changes" rare:"" default:"0" min:"0" max:"200" help:"A bound on the changes in one candidate, to narrow a search. 0 leaves it to the generator."`
}

// Several has the settings that choose a list of inputs.
type Several struct {
	Input    string `name:"input" label:"Inputs" prompt:"" help:"Inputs, with commas between them. Leave it blank for those of the tableaux."`
	Longest  int    `name:"longest" label:"All inputs up to length" default:"0" min:"0" max:"200" help:"Tries every string of the segments below, up to this length. 0 tries none."`
	Segments string `name:"segments" label:"Made of" default:"C V" help:"The segments of those strings, with spaces between them."`
}

// study is a set with its generator, and the inputs to try.
type study struct {
	*analysis.Job
	gen *generation.Generator
	// own says that the constraints and the generator are those of the job's tableaux.
	own    bool
	forms  []styled.Text
	inputs []*constraint.Input
}

func words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

func (s Several) list() ([]string, error) {
	if s.Longest == 0 {
		return analysis.Items(s.Input, ","), nil
	}
	all, err := generation.Inputs(words(s.Segments), s.Longest)
	return append(analysis.Items(s.Input, ","), all...), err
}

// begin reads the inputs, which if none were typed are those of the tableaux, and sets up the generator.
func begin(job *analysis.Job, source Source, typed []string) (*study, error) {
	private := *job
	s := &study{Job: &private, own: source.Constraints == ""}
	for _, text := range typed {
		if form := styled.Literal(strings.Trim(text, "/")); !slices.Contains(s.forms, form) {
			s.forms = append(s.forms, form)
		}
	}
	for _, in := range job.Set.Inputs {
		if typed == nil && in.Form != "" && !slices.Contains(s.forms, in.Form) {
			s.forms = append(s.forms, in.Form)
		}
		if len(s.forms) > generation.MaxInputs {
			return nil, fmt.Errorf("there are more than %s; type the ones to try", styled.Count(generation.MaxInputs, "input"))
		}
	}
	if !s.own {
		set, err := fromLibrary(source.Constraints, job.Set)
		if err != nil {
			return nil, err
		}
		s.Set, s.Language = set.Edit(func(d *tableau.Draft) { d.AddInputs(s.spellings()) }), 0
	}
	switch {
	case !s.Set.Counts():
		return nil, errors.New("no constraint here counts its own violations, so new candidates cannot be judged; give the constraints definitions, or list library names such as Onset, NoCoda, Max under “Other constraints” in the settings")
	case s.forms == nil:
		return nil, errors.New("there is no input yet; type one, such as pat or CVCC")
	}
	for _, form := range s.forms {
		in, err := s.Set.ReadInput(form)
		if err != nil {
			return nil, err
		}
		s.inputs = append(s.inputs, in)
	}
	return s, s.setUp(source)
}

func (s *study) spellings() []string {
	spellings := make([]string, len(s.forms))
	for i, form := range s.forms {
		spellings[i] = tableau.Spelling(form)
	}
	return spellings
}

func (s *study) setUp(source Source) error {
	rules, err := s.Set.Definitions()
	if err != nil {
		return err
	}
	settings, chosen := s.Set.Generator, source.Generator == "chosen"
	if chosen {
		settings = generation.Settings{
			Delete: source.Delete, Insert: words(source.Insert), Change: analysis.Items(source.Change, ","), Swap: source.Swap,
			Syllabify: source.Syllabify, Margin: source.Margin, Feet: source.Feet || source.MainStress, MainStress: source.MainStress,
		}
	} else if settings.IsZero() {
		settings = generation.Suggest(s.Set.Table(), rules, s.spellings()...)
	}
	settings.MostChanges, s.own = cmp.Or(source.MostChanges, settings.MostChanges), s.own && !chosen
	s.gen, err = generation.New(settings, s.Set.Table(), rules)
	return err
}

// fromLibrary returns a set without inputs that ranks the listed constraints in their order.
func fromLibrary(list string, like *tableau.Set) (*tableau.Set, error) {
	set := &tableau.Set{Features: like.Features}
	for rest := analysis.Items(list, ","); len(rest) > 0; {
		// A definition may have commas of its own, so it ends at the first where it is whole.
		var c tableau.Constraint
		var err error
		n := 0
		for c.ID == 0 && n < min(len(rest), 30) {
			n++
			text := strings.Join(rest[:n], ", ")
			if entry, ok := constraint.Lookup(text); ok && n == 1 && !strings.Contains(text, "[") && (text[0] != '*' || len(text) > 4) {
				c = tableau.FromLibrary(entry)
			} else if rule, mistake := constraint.Parse(text, like.Table()); mistake == nil {
				c = tableau.Constraint{ID: tableau.NewID(), Formal: text, Faithfulness: rule.Faithfulness()}
			} else if err == nil || strings.Count(strings.Join(rest[:n-1], ""), "[") > strings.Count(strings.Join(rest[:n-1], ""), "]") {
				err = fmt.Errorf("“%s” is neither in the library of constraints nor a definition: %w", text, mistake)
			}
			c.Name = styled.Literal(text)
		}
		if c.ID == 0 {
			return nil, err
		}
		if set.Constraints, rest = append(set.Constraints, c), rest[n:]; len(set.Constraints) > tableau.MaxConstraints {
			return nil, fmt.Errorf("there are more than %s; list fewer", styled.Count(tableau.MaxConstraints, "constraint"))
		}
	}
	set.Languages = []tableau.Language{tableau.NewLanguage(tableau.FirstLanguage, len(set.Constraints))}
	return set, nil
}

// needDefinitions refuses columns that are typed by hand.
func (s *study) needDefinitions() error {
	if byHand := s.Set.Unknowable(); len(byHand) > 0 {
		return fmt.Errorf("the steps of a derivation are new candidates, which nobody has counted for %s; give every constraint a definition", s.Names(byHand).String())
	}
	return nil
}

// written returns a candidate's text with its inserted segments underlined.
func written(c generation.Candidate) styled.Text {
	form, err := c.Form.Input.Candidate(c.Text)
	if err != nil {
		return styled.Form(c.Text)
	}
	text, at := styled.Text(""), 0
	for _, sound := range form.Sounds {
		if len(sound.From) == 0 {
			text += styled.Literal(c.Text[at:sound.Span.Start]) + styled.Literal(sound.Symbol).With(styled.Underline)
			at = sound.Span.End
		}
	}
	return (text + styled.Literal(c.Text[at:])).With(styled.Serif)
}

// tableau sets out generated candidates under the language's grammar. All compete, but only those to show have rows.
func (s *study) tableau(input styled.Text, found []generation.Candidate, show []int) report.Tableau {
	in := &tableau.Input{Form: input, Weight: 1}
	for j, c := range found {
		row := &tableau.Candidate{Marks: c.Marks}
		if slices.Contains(show, j) {
			row.Form = written(c)
		}
		in.Candidates = append(in.Candidates, row)
	}
	language := s.Set.Languages[s.Language]
	if language.Theory.Noisy() {
		language.Theory = map[bool]ot.Theory{false: ot.OT, true: ot.HG}[language.Theory.Weighted()]
	}
	set := &tableau.Set{Constraints: s.Set.Constraints, Languages: []tableau.Language{language}, Inputs: []*tableau.Input{in}}
	t := tableaux.Build(set, 0, tableaux.Options{Candidates: show})
	for j := range t.Rows {
		t.Rows[j].Label = tableaux.Label(j)
	}
	return t
}

// best returns the positions of the winners under the language's grammar and of
// the runners-up, so many in all, in their own order. The first candidate is always among them.
func (s *study) best(r *generation.Result, most int) []int {
	grammar, t := s.Set.Languages[s.Language].Grammar, r.Tableau()
	order, ranking, wins := make([]int, len(t.Candidates)), grammar.Ranking.Order(), make([]int, len(t.Candidates))
	for j := range order {
		order[j] = j
	}
	if len(order) <= most {
		return order
	}
	var harmonies []float64
	if grammar.Theory.Weighted() {
		harmonies = ot.Harmonies(t, grammar.Weights)
	} else {
		for _, j := range ot.Evaluate(t, grammar.Ranking).Winners {
			wins[j] = 1
		}
	}
	slices.SortStableFunc(order[1:], func(a, b int) int {
		if harmonies != nil {
			return cmp.Compare(harmonies[b], harmonies[a])
		}
		return cmp.Or(wins[b]-wins[a], slices.CompareFunc(ranking, ranking, func(k, _ int) int {
			return cmp.Compare(t.Candidates[a].Marks[k], t.Candidates[b].Marks[k])
		}))
	})
	return slices.Sorted(slices.Values(order[:most]))
}

// notes state what was searched.
func (s *study) notes(bound string) []report.Block {
	text := styled.Literal(s.gen.Settings.String())
	if len(s.gen.Settings.Insert) > 0 {
		text += " Inserted segments are underlined in tableaux."
	}
	if bound != "" {
		text += " " + styled.Literal(bound)
	}
	return []report.Block{report.Note(text)}
}

func (s *study) constraintNames() []string {
	names := make([]string, len(s.Set.Constraints))
	for k := range names {
		names[k] = s.PlainName(k)
	}
	return names
}

// alternatives writes forms that tie.
func alternatives(forms []string) styled.Text {
	texts := make([]styled.Text, len(forms))
	for i, form := range forms {
		texts[i] = styled.Form(form)
	}
	return styled.List(texts, "or", 2)
}

// Tableau is a tableau in JSON.
type Tableau struct {
	Input      string      `json:"input"`
	Candidates []Candidate `json:"candidates"`
}

// Candidate is a row in JSON.
type Candidate struct {
	Output     string    `json:"output"`
	Frequency  float64   `json:"frequency"`
	Violations []float64 `json:"violations"`
	// Winner and Operation are for a step of a derivation.
	Winner    bool   `json:"winner,omitempty"`
	Operation string `json:"operation,omitempty"`
}

func plain(input string, found []generation.Candidate) Tableau {
	t := Tableau{input, make([]Candidate, len(found))}
	for j, c := range found {
		t.Candidates[j] = Candidate{Output: c.Text, Violations: c.Marks}
	}
	return t
}
