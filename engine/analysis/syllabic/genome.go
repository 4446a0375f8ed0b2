package syllabic

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"harmonium/engine/analysis"
	"harmonium/engine/document"
	"harmonium/engine/harmony/syllables"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Limits on a genome, far above the 57 genes that the network needs.
const (
	mostGenes       = 300
	mostCoefficient = 1000
)

const (
	constraintColumn = iota
	sourceColumn
	directionColumn
	extentColumn
	targetColumn
	coefficientColumn
	knockedColumn
)

const cellTypes = "CI and VI are the input; CO, VO and X the output’s onsets, vowels and codas; CK and VK link the two; X0 starts the word."

var geneSheet = analysis.Sheet{
	Name: "genes", Hint: "Each row is a gene: it tells every cell of one type to grow an axon, or to take a bias. The space bar goes through a column’s choices.",
	Columns: []analysis.Column{
		{Name: "Constraint", Help: "The constraint whose strength multiplies this gene’s coefficient.", Choices: names(syllables.Constraints)},
		{Name: "Cell", Help: "The type of cell in which the gene acts. " + cellTypes, Choices: names(syllables.Types), Aliases: []string{"source", "type"}},
		{Name: "Direction", Help: "Where the axon grows: north to the input, west to the output, south to the next position, up to another unit in the same place. “bias” grows none.", Choices: names(syllables.Directions)},
		{Name: "Extent", Help: "A short axon goes exactly one step, and a long one any number.", Choices: []string{"short", "long"}},
		{Name: "Target", Help: "The type of cell that the axon connects to. " + cellTypes, Choices: names(syllables.Types)},
		{Name: "Coefficient", Help: "The connection’s weight, or the bias, when the constraint has strength 1.", Numeric: true, Aliases: []string{"value", "weight"}},
		{Name: "Knocked out", Help: "“yes” silences the gene without deleting it.", Choices: []string{"yes", ""}, Optional: true, Aliases: []string{"knockout", "knock-out"}},
	},
}

// GenomeKind is the table of genes from which the syllable network grows.
var GenomeKind = &analysis.Kind{
	Kind: document.Genome, Title: "Genome", Manual: manual, Sheets: []analysis.Sheet{geneSheet}, Check: checkGenome,
	About: "Genes that grow the syllable network, to change or knock out.",
	Starter: func() *document.Document {
		var rows [][]string
		for _, g := range syllables.WildType() {
			row := []string{g.Constraint.String(), g.Source.String(), g.Direction.String(), "", "", document.Exact(g.Coefficient)}
			if g.Direction != syllables.Nowhere {
				row[extentColumn], row[targetColumn] = extent(g), g.Target.String()
			}
			rows = append(rows, row)
		}
		return &document.Document{Tables: []document.Table{geneSheet.Table(rows)}}
	},
}

// counted is one of the enumerations of package syllables.
type counted interface {
	~int | ~uint8
	fmt.Stringer
}

func names[T counted](count T) []string {
	var all []string
	for value := T(0); value < count; value++ {
		all = append(all, value.String())
	}
	return all
}

// named finds a value by its name, whatever its case, spaces and hyphens.
func named[T counted](text string, count T) (T, bool) {
	at := slices.IndexFunc(names(count), func(name string) bool { return bare(name) == bare(text) })
	return T(max(at, 0)), at >= 0
}

func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

func extent(g syllables.Gene) string {
	if g.Long {
		return "long"
	}
	return "short"
}

// gene is a row of a genome. The row counts from 0.
type gene struct {
	syllables.Gene
	row     int
	knocked bool
}

type genes []gene

// active leaves out the genes that are knocked out.
func (all genes) active() genes {
	return slices.DeleteFunc(slices.Clone(all), func(g gene) bool { return g.knocked })
}

func (all genes) genome() (genome syllables.Genome) {
	for _, g := range all.active() {
		genome = append(genome, g.Gene)
	}
	return genome
}

// does says what a gene does, in a few words.
func (g gene) does() styled.Text {
	if g.Direction == syllables.Nowhere {
		return styled.Sprintf("%s has bias %s", g.Source, signed(g.Coefficient))
	}
	return styled.Sprintf("%s %s to %s, %s", g.Source, g.Direction, g.Target, signed(g.Coefficient))
}

func readGenome(d *document.Document) (genes, error) {
	all, problems := genesOf(d)
	switch {
	case problems != nil:
		return nil, problems[0]
	case all == nil:
		return nil, fmt.Errorf("“%s” has no genes; type some, or add a new genome, which comes with all of them", d.Name)
	}
	return all, nil
}

func genesOf(d *document.Document) (all genes, problems []*document.Problem) {
	t := d.Table(geneSheet.Name)
	for i := range t.Filled() {
		if len(all)+len(problems) == mostGenes {
			return all, append(problems, d.Problemf(t, i, -1, "a genome has at most %d genes; delete the rows from here on", mostGenes))
		}
		if g, problem := geneAt(d, t, i); problem != nil {
			problems = append(problems, problem)
		} else {
			all = append(all, g)
		}
	}
	return all, problems
}

func geneAt(d *document.Document, t document.Table, row int) (g gene, problem *document.Problem) {
	at := func(column int) int { return t.Column(geneSheet.Columns[column].Name) }
	choice := func(column int) int {
		choices := geneSheet.Columns[column].Choices
		i := slices.IndexFunc(choices, func(c string) bool { return bare(c) == bare(t.Cell(row, at(column))) })
		if i < 0 && problem == nil {
			problem = d.Problemf(t, row, at(column), "this must be one of %s", strings.Join(choices, ", "))
		}
		return max(i, 0)
	}
	g.row, g.Constraint, g.Source = row, syllables.Constraint(choice(constraintColumn)), syllables.Type(choice(sourceColumn))
	if g.Direction = syllables.Direction(choice(directionColumn)); g.Direction != syllables.Nowhere {
		g.Long, g.Target = choice(extentColumn) == 1, syllables.Type(choice(targetColumn))
	}
	var err error
	g.Coefficient, err = d.Number(t, row, at(coefficientColumn), math.NaN())
	knocked := bare(t.Cell(row, at(knockedColumn)))
	g.knocked = slices.Contains([]string{"yes", "y", "x", "true", "1"}, knocked)
	switch {
	case problem != nil || errors.As(err, &problem):
	case !(math.Abs(g.Coefficient) <= mostCoefficient):
		problem = d.Problemf(t, row, at(coefficientColumn), "give a number from −%[1]d to %[1]d", mostCoefficient)
	case !g.knocked && !slices.Contains([]string{"", "no", "n", "false", "0"}, knocked):
		problem = d.Problemf(t, row, at(knockedColumn), "write yes, or leave this blank")
	}
	return g, problem
}

// changed lists the constraints that a genome wires otherwise than the built network.
func changed(w *syllables.Wiring) (list []styled.Text) {
	for _, c := range w.Differences(syllables.Build(w.Grid)) {
		list = append(list, name(c))
	}
	return list
}

func checkGenome(_ context.Context, _ analysis.Library, d *document.Document) analysis.Summary {
	all, problems := genesOf(d)
	summary := analysis.Summary{Sentence: styled.Count(len(all), "gene"), Problems: problems}
	if knocked := len(all) - len(all.active()); knocked > 0 {
		summary.Sentence += ", " + styled.Integer(knocked) + " knocked out"
	}
	switch differences := changed(all.genome().Grow(syllables.GridFor("CVC"))); {
	case problems != nil || all == nil:
		summary.Sentence += "."
	case differences == nil:
		summary.Sentence += ". The network that grows is the normal one."
	default:
		summary.Sentence += ". The network that grows differs from the normal one in " + styled.List(differences, "and", analysis.MostInSentence) + "."
	}
	summary.Blocks = []report.Block{report.Note("The types of cell: " + cellTypes)}
	return summary
}
