package harmonic

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"harmonium/engine/analysis"
	"harmonium/engine/harmony/tensor"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var tensorProduct = analysis.Define(analysis.Description{
	Name: "tensor", Title: "Tensor products", Group: group, Manual: manual, Random: true, Pace: 2,
	Question: "How can one pattern of activity hold a whole string or tree?",
	Numbers:  []string{"share recovered"},
}, runTensor)

// likeness says how distributed vectors overlap.
type likeness struct {
	Roles   float64 `name:"role-cosine" label:"Likeness of roles" default:"0.6" min:"0" max:"0.95" rare:"" help:"The cosine between the distributed roles of two sisters. The more alike, the more that noise confuses them."`
	Fillers float64 `name:"filler-cosine" label:"Likeness of fillers" default:"0.2" min:"0" max:"0.95" rare:"" help:"The cosine between any two distributed fillers."`
}

func (l likeness) space(shape tensor.Shape, fillers int, random *rand.Rand) tensor.Space {
	return tensor.Space{Shape: shape, Fillers: tensor.Distributed(fillers, l.Fillers, random), Steps: tensor.Distributed(shape.Branches, l.Roles, random)}
}

type tensorSettings struct {
	Structure string  `name:"structure" label:"String or tree" default:"[S [NP Kim] [VP sleeps]]" prompt:"" help:"A word such as cat, words with spaces between them, or a tree in labelled brackets."`
	Vectors   string  `name:"vectors" label:"Vectors" default:"local" choices:"local=Local|distributed=Distributed" help:"A local vector has one unit on. A distributed one is spread over all the units."`
	Unbind    string  `name:"unbind" label:"Position to unbind" help:"In a string, 3 is the third symbol. In a tree, 2.1 is the first child of the second child, and root is the top. Blank takes the last."`
	Noise     float64 `name:"noise" label:"Noise" default:"0" min:"0" max:"1" slider:"" help:"The standard deviation of the noise added to every unit before unbinding."`
	likeness
}

// TensorResult is the JSON of tensor.
type TensorResult struct {
	Fillers  []string        `json:"fillers"`
	Bindings []BindingResult `json:"bindings"`
	// Pattern is the sum with its noise. It has a row for each filler unit.
	Pattern [][]float64 `json:"pattern"`
	// Unbound is what the chosen position holds.
	Unbound BindingResult `json:"unbound"`
}

// BindingResult is a position, what was put there, and what unbinding finds. An empty position has "".
type BindingResult struct {
	Position  string    `json:"position"`
	Filler    string    `json:"filler"`
	Recovered string    `json:"recovered"`
	Vector    []float64 `json:"vector"`
}

func positionName(path tensor.Path) string {
	if len(path) == 0 {
		return "root"
	}
	steps := make([]string, len(path))
	for i, child := range path {
		steps[i] = strconv.Itoa(child + 1)
	}
	return strings.Join(steps, ".")
}

func positionNames(shape tensor.Shape) (names []styled.Text) {
	for _, path := range shape.Paths() {
		names = append(names, styled.Literal(positionName(path)))
	}
	return names
}

// A binder shows a structure in a space.
type binder struct {
	*tensor.Structure
	space tensor.Space
	// rows and columns name the units, which only local vectors allow.
	rows, columns []styled.Text
	breaks        []int
}

func (b *binder) position(text string) (tensor.Path, error) {
	path := tensor.Path{}
	switch text = strings.ToLower(strings.TrimSpace(text)); text {
	case "":
		return b.Bindings[len(b.Bindings)-1].Path, nil
	case "root":
		return path, nil
	}
	for step := range strings.SplitSeq(text, ".") {
		child, err := strconv.Atoi(step)
		if path = append(path, child-1); err != nil || child < 1 {
			return nil, fmt.Errorf("“%s” is not a position to unbind: count from 1, as in 3 or 2.1, or type root", text)
		}
	}
	return path, nil
}

func runTensor(job *analysis.Job, settings tensorSettings) (*analysis.Result, error) {
	structure, err := tensor.Read(settings.Structure)
	if err != nil {
		return nil, err
	}
	random, shape := rand.New(rand.NewPCG(job.Seed, 0)), structure.Shape()
	b := &binder{Structure: structure, space: tensor.Space{Shape: shape, Fillers: tensor.Local(len(structure.Fillers)), Steps: tensor.Local(shape.Branches)}}
	if settings.Vectors == "distributed" {
		b.space = settings.space(shape, len(b.Fillers), random)
	} else {
		b.rows, b.columns = styled.Literals(b.Fillers), positionNames(shape)
	}
	for depth := shape.Shallowest + 1; depth <= shape.Deepest; depth++ {
		b.breaks = append(b.breaks, shape.Offset(depth))
	}
	path, err := b.position(settings.Unbind)
	if err != nil {
		return nil, err
	}
	if err := showOnce(job, settings.Vectors+settings.Structure, len(b.Bindings), b.progress); err != nil {
		return nil, err
	}
	pattern := b.space.Noise(random)
	pattern.Scale(settings.Noise, pattern)
	pattern.Add(b.space.Encode(b.Bindings...), pattern)
	return b.result(pattern, path, settings.Noise, random), job.Context.Err()
}

func rowsOf(m *mat.Dense) [][]float64 {
	rows := make([][]float64, m.RawMatrix().Rows)
	for i := range rows {
		rows[i] = m.RawRowView(i)
	}
	return rows
}

func (b *binder) heat(caption styled.Text, pattern *mat.Dense) report.HeatMap {
	return report.HeatMap{Caption: caption, Values: rowsOf(pattern), Rows: b.rows, Columns: b.columns, ColumnBreaks: b.breaks, Strongest: 1}
}

func (b *binder) bindingName(binding tensor.Binding) styled.Text {
	return styled.Literal(b.Fillers[binding.Filler] + " ⊗ " + positionName(binding.Path))
}

func (b *binder) vectors() []report.Panel {
	roles := report.HeatMap{Caption: "Roles", Columns: b.columns, ColumnBreaks: b.breaks, Strongest: 1}
	for _, binding := range b.Bindings {
		roles.Rows = append(roles.Rows, styled.Literal(positionName(binding.Path)))
		roles.Values = append(roles.Values, b.space.Role(binding.Path))
	}
	return []report.Panel{
		report.NewPanel("a row for each symbol", report.HeatMap{Caption: "Fillers", Values: rowsOf(b.space.Fillers.Vectors), Rows: styled.Literals(b.Fillers), Columns: b.rows, Strongest: 1}),
		report.NewPanel("a row for each position", roles),
	}
}

func (b *binder) progress(i int) analysis.Progress {
	binding := b.Bindings[i]
	p := analysis.Progress{Fraction: float64(i) / float64(len(b.Bindings)), Status: fmt.Sprintf("binding %d of %d", i+1, len(b.Bindings))}
	p.Report.Add(
		report.Lead(styled.Sprintf("The filler %s is bound to the role %s, and added to the sum.", b.symbol(b.Fillers[binding.Filler]), positionName(binding.Path))),
		append(report.Panels{
			report.NewPanel("filler times role", b.heat(b.bindingName(binding), b.space.Encode(binding))),
			report.NewPanel("", b.heat("The sum so far", b.space.Encode(b.Bindings[:i+1]...))),
		}, b.vectors()...))
	return p
}

func (*binder) symbol(name string) styled.Text {
	if name == "" {
		return "nothing"
	}
	return styled.Literal(name).With(styled.Bold)
}

func (b *binder) unbind(pattern *mat.Dense, path tensor.Path) BindingResult {
	name := func(filler int) string {
		if filler == tensor.Nothing {
			return ""
		}
		return b.Fillers[filler]
	}
	vector := make([]float64, len(b.Fillers)) // a position past the last has no units, and holds nothing
	if b.space.Holds(path) {
		vector = b.space.Unbind(pattern, path)
	}
	return BindingResult{positionName(path), name(b.At(path)), name(b.space.Nearest(vector)), vector}
}

func (b *binder) result(pattern *mat.Dense, path tensor.Path, noise float64, random *rand.Rand) *analysis.Result {
	const mostButtons, mostShown = 24, 12
	data, right := TensorResult{Fillers: b.Fillers, Pattern: rowsOf(pattern), Unbound: b.unbind(pattern, path)}, 0
	var buttons report.Buttons
	for i, binding := range b.Bindings {
		found := b.unbind(pattern, binding.Path)
		if data.Bindings = append(data.Bindings, found); found.Recovered == found.Filler {
			right++
		}
		if i < mostButtons {
			buttons = append(buttons, report.Button{
				Label: styled.Literal(found.Position), Chosen: slices.Equal(binding.Path, path),
				Action: report.Action{Hint: styled.Literal("Unbind position " + found.Position), Setting: "unbind", Value: found.Position},
			})
		}
	}
	rows, columns := pattern.Dims()
	lead := styled.Sprintf("One pattern of %s holds %s. Unbinding position %s gives %s",
		styled.Count(rows*columns, "unit"), styled.Count(len(b.Bindings), "symbol"), data.Unbound.Position, b.symbol(data.Unbound.Recovered))
	if data.Unbound.Recovered != data.Unbound.Filler {
		lead += ", where there should be " + b.symbol(data.Unbound.Filler)
	}
	sum := b.heat("The sum", pattern)
	if lead += "."; noise > 0 {
		lead, sum.Caption = lead+styled.Sprintf(" With this noise, %d of the %d can be read back.", right, len(b.Bindings)), "The sum, with noise"
	}
	panels := report.Panels{
		report.NewPanel("all the bindings, added up", sum), report.NewPanel("choose a position", b.likenesses(data.Unbound), buttons),
		report.NewPanel("what unbinding finds", b.readBack(data.Bindings)), report.NewPanel("on average", b.fading(noise, right, random)),
	}
	if noise > 0 || b.rows == nil { // distributed vectors say little to the eye
		panels = append(panels, b.vectors()...)
	} else {
		panels = slices.Insert(panels, 2, b.vectors()...)
	}
	for _, binding := range b.Bindings[:min(len(b.Bindings), mostShown)] {
		panels = append(panels, report.NewPanel("one binding", b.heat(b.bindingName(binding), b.space.Encode(binding))))
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"share recovered": float64(right) / float64(len(b.Bindings))}}
	if result.Report.Add(report.Lead(lead), panels); len(b.Bindings) > mostShown {
		result.Report.Add(report.Note(styled.Sprintf("The first %d bindings are drawn. Step through the run to see the others.", mostShown)))
	}
	return result
}

// likenesses plots an unbound vector's dot product with each filler.
func (b *binder) likenesses(found BindingResult) report.Plot {
	bars := report.Series{Kind: report.Bars}
	for i, filler := range rowsOf(b.space.Fillers.Vectors) {
		bars.Add(float64(i), math.Round(floats.Dot(filler, found.Vector)*1e9)/1e9)
	}
	return report.Plot{Caption: styled.Literal("Unbinding " + found.Position), YLabel: "match", Top: 1, Categories: styled.Literals(b.Fillers), Series: []report.Series{bars}}
}

// readBack draws the structure that unbinding recovers, with its mistakes marked.
func (b *binder) readBack(found []BindingResult) report.Tree {
	root := &report.Node{Label: "·", Faint: true}
	for i, binding := range b.Bindings {
		node := root
		for _, child := range binding.Path {
			for len(node.Children) <= child {
				node.Children = append(node.Children, &report.Node{Label: "·", Faint: true})
			}
			node = node.Children[child]
		}
		node.Label, node.Faint = styled.Literal(cmp.Or(found[i].Recovered, "∅")), false
		if node.Marked = found[i].Recovered != found[i].Filler; node.Marked {
			node.Label += styled.Literal(" (not " + found[i].Filler + ")")
		}
	}
	return report.Tree{Caption: "Read back", Root: root}
}

func (b *binder) fading(noise float64, right int, random *rand.Rand) report.Plot {
	const levels, effort = 21, 20_000_000
	deviations := floats.Span(make([]float64, levels), 0, 1)
	trials := min(max(effort/(levels*len(b.Bindings)*len(b.Fillers)*len(b.Fillers)), 1), 400)
	return report.Plot{Caption: "Recovery fades with noise", XLabel: "noise", YLabel: "share read back", Top: 1, Series: []report.Series{
		{Name: "expected", X: deviations, Y: b.space.Recovery(b.Bindings, deviations, trials, random)},
		{Name: "this pattern", Kind: report.Points, X: []float64{noise}, Y: []float64{float64(right) / float64(len(b.Bindings))}},
	}}
}
