package harmonic

import (
	"cmp"
	"slices"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/grammars"
	"harmonium/engine/grammar"
	"harmonium/engine/harmony/parser"
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// A watcher shows a parser network settling.
type watcher struct {
	*parser.Run
	trace trace
}

func watch(run *parser.Run) *watcher {
	w := &watcher{run, trace{unit: "sweep"}}
	w.trace.add(0, run.Harmony(), run.Temperature())
	return w
}

// settle takes a step for each of the first sweeps, and then ever longer ones, so that a search in vain soon ends.
func (w *watcher) settle(job *analysis.Job, most int) error {
	const singly, points = 30, 300
	for next := 0; w.Network.Rooted() && !w.Done() && w.Sweeps < most; {
		err := job.Context.Err()
		if w.Sweeps == next {
			if next++; next > singly {
				next += (next - singly) / 2
			}
			err = job.Step(w.progress)
		}
		if err != nil {
			return err
		}
		temperature := w.Temperature()
		if w.Step(); w.Sweeps%(1+w.Sweeps/points) == 0 || w.Done() {
			w.trace.add(float64(w.Sweeps), w.Harmony(), temperature)
		}
	}
	return nil
}

func (w *watcher) progress() analysis.Progress {
	p := analysis.Progress{Fraction: -1, Status: "sweep " + styled.Integer(w.Sweeps).String()}
	p.Report.Add(report.Lead("After "+styled.Count(w.Sweeps, "sweep")+", Harmony is "+amount(w.Harmony())+". It will be 0 when the units that are on make a tree."), w.panels(), w.aside(""))
	return p
}

func (w *watcher) result(sentence string, grammatical bool) *analysis.Result {
	n := w.Network
	data := ParseResult{w.Done(), nil, sentence, grammatical, w.Harmony(), w.Sweeps, n.Units(), n.Connections()}
	numbers := map[string]float64{"found": 0, "sweeps": float64(w.Sweeps)}
	if w.Done() {
		data.Tree, numbers["found"] = n.Tree(w.Pattern()), 1
	}
	return &analysis.Result{Data: data, Numbers: numbers}
}

func (w *watcher) aside(check styled.Text, buttons ...report.Button) report.Aside {
	text := styled.Count(w.Network.Units(), "unit") + " and " + styled.Count(w.Network.Connections(), "connection") + "."
	if check != "" {
		text += " " + check
	}
	aside := report.Aside{Caption: "The network", Blocks: []report.Block{report.Paragraph(text)}}
	if buttons != nil {
		aside.Blocks = append(aside.Blocks, report.Buttons(buttons))
	}
	return aside
}

// treeFigure draws a tree, or several phrases under a root that is yet to be found.
func treeFigure(caption styled.Text, phrases ...*grammar.Tree) report.Tree {
	root := &report.Node{Label: "?", Faint: true}
	for _, phrase := range phrases {
		root.Children = append(root.Children, grammars.Tree(phrase))
	}
	if len(phrases) == 1 {
		root = root.Children[0]
	}
	return report.Tree{Caption: caption, Root: root}
}

// The tree of more than fewWords has a row to itself.
const fewWords = 7

func (w *watcher) panels() report.Panels {
	const fewUnits, treeRoom = 60, 350
	if !w.Network.Rooted() {
		return nil
	}
	caption, layout := styled.Text("The tree so far"), w.Network.Layout
	if w.Done() {
		caption = "The tree"
	}
	tree := report.NewPanel("read from the units that are on", treeFigure(caption, w.Phrases()...))
	tree.Wide = layout.Spans && layout.Size > fewWords || !layout.Spans && w.Network.Units() > fewUnits
	var network report.Panel
	if w.Network.Units() > fewUnits {
		network = report.NewPanel("by place in the tree", w.everySlot())
	} else {
		network = report.NewPanel("squares are rules", w.everyUnit())
	}
	climb := w.trace.plot("Harmony", w.trace.harmony)
	climb.Bottom = -1 // so that the goal is in sight
	if layout.Spans && w.Network.Units() > fewUnits {
		tree.Least, network.Least = treeRoom, treeRoom
	}
	return report.Panels{tree, network, report.NewPanel("a grammatical tree has 0", climb), w.trace.temperaturePanel()}
}

// place says where a slot is.
func place(layout parser.Layout, slot parser.Slot) styled.Text {
	switch {
	case !layout.Spans:
		return "position " + wordPlace(layout, slot)
	case slot.Size == 1:
		return "word " + wordPlace(layout, slot)
	}
	return styled.Sprintf("words %d to %d", slot.Index+1, slot.Index+slot.Size)
}

// wordPlace is the short form of a word's place.
func wordPlace(layout parser.Layout, slot parser.Slot) styled.Text {
	if layout.Spans {
		return styled.Integer(slot.Index + 1)
	}
	return styled.Literal(positionName(layout.Path(slot)))
}

// middle is a slot's centre, from 0 at the left of the tree to 1 at its right.
func middle(layout parser.Layout, slot parser.Slot) float64 {
	first, width := float64(slot.Index), float64(layout.Width(slot))
	if !layout.Spans {
		first *= width
	}
	return (first + width/2) / float64(layout.Width(layout.Root()))
}

// everyUnit draws a small network in rows, each unit above all that it is built from.
func (w *watcher) everyUnit() report.Network {
	const named = 16
	n := w.Network
	units, height := make([]parser.Unit, n.Units()), make([]int, n.Units())
	for i := range units {
		units[i] = n.Unit(i)
	}
	for range units { // no chain is longer than the network
		for i, u := range units {
			for _, child := range u.Children {
				height[i] = max(height[i], height[child]+1)
			}
			if u.Parent >= 0 {
				height[u.Parent] = max(height[u.Parent], height[i]+1)
			}
		}
	}
	rows := make([][]int, slices.Max(height)+1)
	for i := range units {
		rows[height[i]] = append(rows[height[i]], i)
	}
	picture := report.Network{Caption: "The network", Units: make([]report.Unit, len(units))}
	for level, row := range rows {
		slices.SortStableFunc(row, func(a, b int) int {
			return cmp.Or(cmp.Compare(middle(n.Layout, units[a].Slot), middle(n.Layout, units[b].Slot)), cmp.Compare(units[a].Name, units[b].Name))
		})
		for k, i := range row {
			u, name := units[i], styled.Literal(units[i].Name)
			drawn := report.Unit{X: (float64(k) + 0.5) / float64(len(row)), Y: 1 - float64(level)/float64(len(rows)-1), Text: name, Clamped: w.Clamped(i)}
			if u.Kind >= parser.RuleUnit {
				if drawn.Shape, drawn.Text = report.Square, ""; len(units) <= named {
					drawn.Name = name
				}
			}
			if u.Kind == parser.WordUnit {
				drawn.Text += wordPlace(n.Layout, u.Slot).With(styled.Subscript)
			}
			if w.On(i) {
				drawn.Activation = 1
			}
			drawn.Action.Hint = name + ", at " + place(n.Layout, u.Slot) + ". Bias " + amount(n.Bias(i)) + ", net input " + amount(w.Net(i)) + "."
			picture.Units[i] = drawn
		}
	}
	for _, l := range n.Links() {
		picture.Links = append(picture.Links, report.Link{From: l.A, To: l.B, Weight: l.Weight, Action: report.Action{Hint: "Weight " + amount(l.Weight) + "."}})
		picture.Heaviest = max(picture.Heaviest, 3*l.Weight)
	}
	return picture
}

// everySlot draws a large network with one circle for all the units of a slot, and a line for each rule that is on.
func (w *watcher) everySlot() report.Network {
	n, circles := w.Network, map[parser.Slot]int{}
	picture, lowest := report.Network{Caption: "Units that are on", Airy: n.Layout.Spans && n.Layout.Size <= fewWords}, n.Layout.Size
	var slots []parser.Slot
	for i := range n.Units() {
		if slot := n.Slot(i); circles[slot] == 0 {
			slots, lowest = append(slots, slot), min(lowest, slot.Size)
			circles[slot] = len(slots)
		}
	}
	for _, slot := range slots {
		picture.Units = append(picture.Units, report.Unit{
			X: middle(n.Layout, slot), Y: float64(n.Layout.Size-slot.Size) / float64(max(n.Layout.Size-lowest, 1)),
			Action: report.Action{Hint: "On at " + place(n.Layout, slot) + ":"},
		})
	}
	for i, on := range w.Pattern() {
		if !on {
			continue
		}
		u := n.Unit(i)
		circle := &picture.Units[circles[u.Slot]-1]
		circle.Action.Hint += " [" + styled.Literal(u.Name) + "]"
		if u.Kind < parser.RuleUnit {
			circle.Activation, circle.Text = 1, cmp.Or(circle.Text, styled.Literal(u.Name))
		}
		for _, child := range u.Children {
			if slot := n.Slot(int(child)); slot != u.Slot {
				picture.Links = append(picture.Links, report.Link{From: circles[u.Slot] - 1, To: circles[slot] - 1, Weight: 1})
			}
		}
	}
	for i := range picture.Units {
		if hint := &picture.Units[i].Action.Hint; (*hint)[len(*hint)-1] == ':' {
			*hint += " nothing"
		}
	}
	return picture
}
