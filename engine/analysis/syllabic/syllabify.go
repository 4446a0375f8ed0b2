package syllabic

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/harmony/syllables"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var syllabify = analysis.Define(analysis.Description{
	Name: "syllabify", Title: "Syllabify with a network", Group: group, Manual: manual, Random: true, Pace: 5,
	Question: "Can a network that only raises its Harmony find the syllables that a ranking chooses?",
	Numbers:  []string{"optimal", "harmony"},
}, runSyllabify)

type syllabifySettings struct {
	Input inputs  `name:"input" label:"Input" prompt:"" default:"CVCC" help:"C for each consonant and V for each vowel. Put commas between several inputs."`
	Base  float64 `name:"base" label:"Step in strength" default:"2" min:"1" max:"10" rare:"" help:"Each constraint is so many times the next. Below 2, weak ones can gang up."`
	Moves string  `name:"moves" label:"Moves" default:"multi" choices:"multi=Multi-unit|single=Single-unit" help:"Only single-unit moves are a true neural rule, and they often stick."`
	ranked
	Show   string       `name:"show" label:"Connections" default:"active" choices:"active=Between active units|Parse|Fill-V|Fill-C|Onset|NoCoda|Correspond|One-Segment|Order|No-Gap|Nucleus" help:"Which connections to draw. The last five constraints only keep the output well-formed."`
	Runs   int          `name:"runs" label:"Coolings" default:"6" min:"1" max:"100" rare:"" help:"How often the network starts afresh. It keeps the most harmonic state that it meets."`
	Genome analysis.Ref `name:"genome" label:"Grown from" kind:"genome" blank:"No genome" rare:"" help:"A genome to grow the network from, knock-outs and all."`
}

// inputs is a list of inputs, typed with commas.
type inputs []syllables.Input

const mostInputs = 200

func (list *inputs) UnmarshalText(text []byte) error {
	items := strings.FieldsFunc(strings.Trim(string(text), ",; "), func(r rune) bool { return r == ',' || r == ';' })
	if len(items) > mostInputs {
		return fmt.Errorf("there are %d inputs, and the limit is %d; give fewer at a time", len(items), mostInputs)
	}
	if len(items) == 0 {
		items = []string{""}
	}
	for _, item := range items {
		input, err := syllables.ParseInput(item)
		if err != nil {
			return err
		}
		*list = append(*list, input)
	}
	return nil
}

// SyllabifyResult is the JSON of syllabify.
type SyllabifyResult struct {
	Results []Syllabified `json:"results"`
}

// Syllabified is the network's answer for one input.
type Syllabified struct {
	Mapping
	Harmony float64 `json:"harmony"`
	// Optimal says that the output has the violations of the tableau's Winners.
	Optimal bool     `json:"optimal"`
	Winners []string `json:"winners"`
}

// Mapping is an input with a network's output, in JSON.
type Mapping struct {
	Input     syllables.Input `json:"input"`
	Output    string          `json:"output"`
	IllFormed bool            `json:"ill_formed"`
}

func mapping(input syllables.Input, c syllables.Candidate) Mapping {
	return Mapping{input, c.Output, c.IllFormed}
}

func runSyllabify(job *analysis.Job, settings syllabifySettings) (*analysis.Result, error) {
	wirings := syllables.Wirings{Wire: syllables.Build}
	if d, err := job.Open(settings.Genome, document.Genome); err != nil {
		return nil, err
	} else if d != nil {
		genes, err := readGenome(d)
		if err != nil {
			return nil, err
		}
		wirings.Wire = genes.genome().Grow
	}
	var first *settling
	var data SyllabifyResult
	table := report.Table{Columns: report.Heads(3, "Input", "The network’s output", "The tableau’s winner", "Harmony")}
	optimal, harmony := 0, 0.0
	for i, input := range settings.Input {
		s := newSettling(settings, wirings.For(input), input, rand.NewPCG(job.Seed, uint64(i)))
		if i == 0 {
			first = s
		}
		if err := s.settle(job, i == 0); err != nil {
			return nil, err
		}
		result, check := s.result(), styled.Text("the same")
		if harmony += result.Harmony; result.Optimal {
			optimal++
		} else {
			check = surface(s.theory.Winners(s.ranking())[0])
		}
		data.Results = append(data.Results, result)
		table.Rows = append(table.Rows, []styled.Text{underlying(input), surface(s.candidate()), check, styled.Number(result.Harmony, 2)})
	}
	n := len(settings.Input)
	result := analysis.Result{Data: data, Numbers: map[string]float64{"optimal": float64(optimal) / float64(n), "harmony": harmony / float64(n)}}
	if n > 1 {
		lead := styled.Sprintf("The network finds the tableau’s winner for %d of the %d inputs.", optimal, n)
		result.Report.Add(report.Lead(lead), table, report.Paragraph(first.verdict()))
	} else {
		result.Report.Add(report.Lead(first.verdict()))
	}
	return first.finished(result), nil
}
