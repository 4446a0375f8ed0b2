package syllabic

import (
	"slices"

	"harmonium/engine/harmony"
	"harmonium/engine/harmony/syllables"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// grid draws the units as the talk does: the input along the top, the output down
// the left, and where a column and a row cross, the units that make them correspond.
// C and V units are set off diagonally, so that their axons follow separate lines.
func grid(g syllables.Grid, pattern []bool) report.Network {
	const outputs, shift = 3.4, 0.2
	firstRow := 0.4 + 0.1*float64(min(g.Positions, 2*fewSegments)) // leaves room for the tags
	width, height := outputs+2*float64(g.Segments)-1, firstRow+float64(g.Positions)+shift
	n := report.Network{Airy: g.Segments <= fewSegments, Tags: []report.Tag{{X: 1 / width, Text: "output"}, {X: (outputs + width) / 2 / width, Text: "input"}}}
	for unit, cell := range g.Cells() {
		u := report.Unit{X: outputs + 2*float64(cell.Segment-1), Y: firstRow + float64(cell.Position) - shift, Text: "C"}
		switch cell.Type {
		case syllables.VO, syllables.VI, syllables.VK:
			u.X, u.Y, u.Text = u.X+1, u.Y+2*shift, "V"
		case syllables.X, syllables.X0:
			u.Text = "x"
		}
		switch cell.Type {
		case syllables.CO, syllables.VO, syllables.X:
			u.X, u.Shape = float64(cell.Type), report.Square
		case syllables.X0:
			u.X, u.Shape, u.Clamped = 2, report.Square, true
		case syllables.CI, syllables.VI:
			u.Shape, u.Clamped = report.Square, true
		default:
			u.Text = ""
		}
		if pattern != nil && pattern[unit] {
			u.Activation = 1
		}
		u.X, u.Y, u.Action.Hint = u.X/width, u.Y/height, meaning(cell)+"."
		n.Units = append(n.Units, u)
	}
	return n
}

// A grid of more than fewSegments has a row to itself, and rowPitch for each position, so that its letters can be read.
const fewSegments, rowPitch = 5, 23

func gridPanel(g syllables.Grid, hint styled.Text, blocks ...report.Block) report.Panel {
	const besides = 130 // the title, the buttons and the note
	panel := report.Panel{Hint: hint, Blocks: blocks, Wide: g.Segments > fewSegments}
	if panel.Wide {
		panel.Least = besides + rowPitch*float64(g.Positions+2)
	}
	return panel
}

// meaning says what a unit stands for when it is on.
func meaning(c syllables.Cell) styled.Text {
	text := styled.Text(c.Type.String()) + ": "
	switch c.Type {
	case syllables.CI, syllables.VI:
		return text + styled.Sprintf("input segment %d is a %s", c.Segment, sound(c.Type == syllables.VI))
	case syllables.CK, syllables.VK:
		return text + styled.Sprintf("input segment %d is the %s at output position %d", c.Segment, sound(c.Type == syllables.VK), c.Position)
	case syllables.X0:
		return text + "the start of the word, which is always on"
	}
	return text + styled.Sprintf("output position %d holds %s", c.Position, [...]string{syllables.CO: "an onset", syllables.VO: "a vowel", syllables.X: "a coda"}[c.Type])
}

func sound(vowel bool) string {
	if vowel {
		return "vowel"
	}
	return "consonant"
}

// mostLinks is more than an eye can follow. Past it, a drawing keeps to some of them.
const mostLinks = 2500

// drawn turns the links that keep accepts into those of a drawing.
func drawn(links []harmony.Link, keep func(harmony.Link) bool) []report.Link {
	var all []report.Link
	for _, l := range links {
		if len(all) < mostLinks && (keep == nil || keep(l)) {
			all = append(all, report.Link{From: l.A, To: l.B, Weight: l.Weight})
		}
	}
	return all
}

func signed(x float64) styled.Text {
	if x > 0 {
		return "+" + styled.Number(x, 2)
	}
	return styled.Number(x, 2)
}

// showPart draws one constraint's connections and says what they are. If it has none, the units that it biases get a halo.
func showPart(n *report.Network, w *syllables.Wiring, c syllables.Constraint, pattern []bool) report.Note {
	part, cells := w.Parts[c], w.Cells()
	n.Links = drawn(part.Links, func(l harmony.Link) bool { return len(part.Links) <= mostLinks || pattern[l.A] || pattern[l.B] })
	var weights, biases []styled.Text
	for _, l := range part.Links[:min(len(part.Links), mostLinks)] {
		weights = append(weights, signed(l.Weight))
	}
	for _, b := range part.Biases {
		n.Units[b.Unit].Marked = part.Links == nil
		biases = append(biases, styled.Text(cells[b.Unit].Type.String())+" "+signed(b.Weight))
	}
	distinct := func(items []styled.Text) styled.Text {
		return styled.List(slices.Compact(slices.Sorted(slices.Values(items))), "and", 8)
	}
	text := name(c) + " has no connections."
	if weights != nil {
		text = styled.Sprintf("%s has %s of %s.", name(c), styled.Count(len(part.Links), "connection"), distinct(weights))
	}
	if len(part.Links) > mostLinks {
		text += " Only those of active units are drawn."
	}
	if biases != nil {
		text += " Its biases: " + distinct(biases) + "."
	}
	return report.Note(text)
}
