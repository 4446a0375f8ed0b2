package harmonic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/harmony/parser"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

var productivity = analysis.Define(analysis.Description{
	Name: "productivity", Title: "Why the network is productive", Group: group, Reads: document.Grammar, Manual: manual, Random: true, Pace: 2,
	Question: "How do a few weights deal with trees of any size, even in distributed vectors?",
	Numbers:  []string{"largest difference"},
}, runProductivity)

type productivitySettings struct {
	Depth int `name:"depth" label:"Depth" default:"2" min:"1" max:"7" help:"The levels below the root. Each one doubles the network, and brings no new kind of weight."`
	likeness
}

// ProductivityResult is the JSON of productivity.
type ProductivityResult struct {
	Fillers []string `json:"fillers"`
	// Block has the weights from each filler in a position to each in that position, its left child and its right.
	Block [][]float64 `json:"block"`
	// Positions counts those with children, and Recurrences those among them whose weights are the block.
	Positions   int            `json:"positions"`
	Recurrences int            `json:"recurrences"`
	States      []SpreadResult `json:"states"`
}

// SpreadResult is a state's Harmony under both kinds of vector.
type SpreadResult struct {
	Name        string  `json:"name"`
	Local       float64 `json:"local"`
	Distributed float64 `json:"distributed"`
}

// byPosition draws a matrix that has a row and a column for each cell of a lattice.
func byPosition(l *parser.Lattice, caption styled.Text, weights *mat.Dense) report.HeatMap {
	m := report.HeatMap{Caption: caption, Values: rowsOf(weights), Strongest: 2, Rows: make([]styled.Text, l.Biases.Len())}
	for position, path := range l.Shape.Paths() {
		if first := position * len(l.Fillers); l.Shape.Units() < 16 {
			m.Rows[first+len(l.Fillers)/2], m.RowBreaks = styled.Literal(positionName(path)), append(m.RowBreaks, first)
		}
	}
	m.Columns, m.ColumnBreaks = m.Rows, m.RowBreaks
	name := func(cell int) styled.Text {
		return styled.Literal(l.Fillers[cell%len(l.Fillers)] + " at " + positionName(l.Shape.Paths()[cell/len(l.Fillers)]))
	}
	m.Action = func(row, column int) report.Action {
		return report.Action{Hint: name(row) + ", " + name(column) + ": " + amount(weights.At(row, column))}
	}
	return m
}

// oneBlock draws the block without its empty rows and columns.
func oneBlock(l *parser.Lattice) report.HeatMap {
	block, fillers := l.Block(0), len(l.Fillers)
	m := report.HeatMap{Caption: "One block", Strongest: 2}
	var columns []int
	for column := range 3 * fillers {
		if mat.Norm(block.ColView(column), 1) == 0 {
			continue
		}
		if len(columns) > 0 && columns[len(columns)-1]/fillers != column/fillers {
			m.ColumnBreaks = append(m.ColumnBreaks, len(columns))
		}
		columns, m.Columns = append(columns, column), append(m.Columns, styled.Literal(l.Fillers[column%fillers]+[]string{"", " left", " right"}[column/fillers]))
	}
	for row := range fillers {
		if mat.Norm(block.RowView(row), 1) == 0 {
			continue
		}
		var values []float64
		for _, column := range columns {
			values = append(values, block.At(row, column))
		}
		m.Rows, m.Values = append(m.Rows, styled.Literal(l.Fillers[row])), append(m.Values, values)
	}
	return m
}

// stamp copies the block into a matrix at a position.
func stamp(weights, block *mat.Dense, position int) {
	fillers, _ := block.Dims()
	for row := range fillers {
		for column, weight := range block.RawRowView(row) {
			other := []int{position, 2*position + 1, 2*position + 2}[column/fillers]*fillers + column%fillers
			if weight != 0 {
				weights.Set(position*fillers+row, other, weight)
				weights.Set(other, position*fillers+row, weight)
			}
		}
	}
}

// An example is a named pattern of a lattice's units.
type example struct {
	name string
	on   []bool
}

// examples are some trees that the network generates, one of them spoilt, and two patterns that are nothing like a tree.
func examples(l *parser.Lattice, random *rand.Rand) (all []example) {
	const trees, tries = 3, 12
	if n, err := l.Form.Compile(parser.Layout{Size: l.Layout.Size, Tilt: parser.TopDown}); err == nil && n.Rooted() {
		for try := 0; try < tries && len(all) < trees; try++ {
			if run := n.Generate(l.Form.Start, random.Uint64()); run.Settle(1000) {
				name := n.Tree(run.Pattern()).String()
				if !slices.ContainsFunc(all, func(e example) bool { return e.name == name }) {
					all = append(all, example{name, l.Embed(run)})
				}
			}
		}
	}
	if len(all) > 0 {
		spoilt := slices.Clone(all[0].on)
		unit := slices.Index(spoilt, true)
		spoilt[unit] = false
		all = append(all, example{"The first, with its " + l.Unit(unit).Name + " off", spoilt})
	}
	scattered := make([]bool, l.Units())
	for unit := range scattered {
		scattered[unit] = random.IntN(4) == 0
	}
	return append(all, example{"Every unit off", make([]bool, l.Units())}, example{"Units on at random", scattered})
}

func runProductivity(job *analysis.Job, settings productivitySettings) (*analysis.Result, error) {
	l, err := openLattice(job.Document, settings.Depth)
	if err != nil {
		return nil, err
	}
	block, cells, paths := l.Block(0), l.Biases.Len(), l.Shape.Paths()
	data, stamped := ProductivityResult{Fillers: l.Fillers, Block: rowsOf(block), Positions: len(paths) / 2}, mat.NewDense(cells, cells, nil)
	for position := range data.Positions {
		if stamp(stamped, block, position); mat.Equal(l.Block(position), block) {
			data.Recurrences++
		}
		if err := job.Step(func() analysis.Progress {
			p := analysis.Progress{Fraction: float64(position) / float64(data.Positions), Status: fmt.Sprintf("position %d of %d", position+1, data.Positions)}
			p.Report.Add(report.Lead(styled.Literal("The same block is copied to position "+positionName(paths[position])+".")),
				report.Panels{report.NewPanel("the rules at one node", oneBlock(l)), report.NewPanel("", byPosition(l, "The weights so far", mat.DenseCopyOf(stamped)))})
			return p
		}); err != nil {
			return nil, err
		}
	}
	random := rand.New(rand.NewPCG(job.Seed, 0))
	spread := l.Spread(settings.space(l.Shape, len(l.Fillers), random))
	table := report.Table{Caption: "Harmony either way", Columns: report.Heads(1, "State", "Local", "Distributed")}
	var patterns report.Panels
	largest := 0.0
	for i, e := range examples(l, random) {
		local := l.Vector(e.on)
		distributed, h := spread.Harmony(local)
		data.States, largest = append(data.States, SpreadResult{e.name, l.Harmony(e.on), h}), max(largest, math.Abs(h-l.Harmony(e.on)))
		table.Rows = append(table.Rows, []styled.Text{styled.Literal(e.name), amount(l.Harmony(e.on)), amount(h)})
		if i == 0 {
			patterns = report.Panels{report.NewPanel(styled.Literal(e.name), patternOf(l, "Local", local, true)), report.NewPanel("the same state", patternOf(l, "Distributed", distributed, false))}
		}
	}
	result := &analysis.Result{Data: data, Numbers: map[string]float64{"largest difference": largest}}
	agreement := styled.Text("each state tried keeps its Harmony")
	if largest > 1e-6 {
		agreement = "Harmony is kept to within " + styled.Number(largest, 6) + ", which is rounding"
	}
	where := "every position with children, " + styled.Integer(data.Positions) + " in all"
	if data.Recurrences < data.Positions {
		where = styled.Sprintf("only %d of the %d positions with children", data.Recurrences, data.Positions)
	}
	result.Report.Add(
		report.Lead(styled.Sprintf("The same block of weights stands at %s. In distributed vectors the blocks cannot be seen, yet %s.", where, agreement)),
		slices.Concat(report.Panels{
			report.NewPanel("the rules at one node", oneBlock(l)), report.NewPanel("by position", byPosition(l, "Local weights", l.Weights)),
			report.NewPanel("", table), report.NewPanel("the same network", report.HeatMap{Caption: "Distributed weights", Values: rowsOf(spread.Weights), Strongest: 2}),
		}, patterns),
		report.Note("A local pattern a becomes Qa, where Q is the tensor product of the roles and the fillers, and the weights W become Q⁻ᵀWQ⁻¹. Only the root’s few weights lie outside the blocks."))
	return result, job.Context.Err()
}

// patternOf draws a vector as a tensor product, with a row for each filler unit.
func patternOf(l *parser.Lattice, caption styled.Text, vector *mat.VecDense, local bool) report.HeatMap {
	m := report.HeatMap{Caption: caption, Values: rowsOf(mat.DenseCopyOf(mat.NewDense(l.Shape.Units(), len(l.Fillers), vector.RawVector().Data).T()))}
	if local {
		m.Rows, m.Columns = styled.Literals(l.Fillers), positionNames(l.Shape)
	}
	return m
}
