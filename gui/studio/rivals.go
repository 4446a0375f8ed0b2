package studio

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"harmonium/engine/ot"
	"harmonium/engine/ot/generation"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/styled"
	"harmonium/gui/generate"
	"harmonium/gui/ui"
)

// rivals is the card that warns of candidates that the tableaux lack.
type rivals struct {
	*ui.Card
	inspector *inspector
	searching ui.Latest
	// warning is set while the card names a rival, which must go as soon as it is disproved.
	warning atomic.Bool
}

// The search waits for a pause in the typing, and each of its two passes gives up after a while.
const (
	searchDelay = 80 * time.Millisecond
	searchTime  = 4 * time.Second
)

// threat is a rival for one input.
type threat struct {
	input int
	tableau.Rival
}

// survey is what the generator found beyond the listed candidates.
type survey struct {
	set      *tableau.Set
	language int
	// threats has the worst rival of each input that has one.
	threats []threat
	// judged counts the inputs whose winners were tested, and untested those for which time ran out.
	judged, untested int
	// contenders counts those that are unlisted, and first is one of them.
	contenders int
	first      string
	// searched says that every input's contenders were counted.
	searched bool
	bound    string
	err      error
}

func newRivals(in *inspector) *rivals {
	r := &rivals{Card: ui.NewCard("Candidates you have not listed"), inspector: in}
	r.Set()
	return r
}

func (r *rivals) update(set *tableau.Set, language int) {
	d := r.inspector.studio.desk
	if !set.Counts() {
		r.searching.Stop()
		r.warning.Store(false)
		r.Set()
		return
	}
	r.searching.Run(d.Background, func(ctx context.Context) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(searchDelay):
		}
		if set.Uncounted() != nil {
			return
		}
		s := survey{set: set, language: language}
		show := func(s survey) { d.Deliver(ctx, func() { r.show(s) }) }
		gen, err := set.Gen()
		if s.err = err; err == nil {
			s.findThreats(ctx, gen)
		}
		if s.err != nil || s.threats != nil {
			show(s)
			return
		}
		if s.judged > 0 && r.warning.Load() {
			show(s)
		}
		s.findContenders(ctx, gen)
		show(s)
	})
}

func (s *survey) findThreats(ctx context.Context, gen *generation.Generator) {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	for i, in := range s.set.Inputs {
		if in.Form == "" || !slices.ContainsFunc(in.Candidates, func(c *tableau.Candidate) bool { return c.In(s.language).Winner }) {
			continue
		}
		if ctx.Err() != nil {
			s.untested++
			continue
		}
		switch found, bound, err := s.set.Rivals(ctx, gen, in, s.language); {
		case ctx.Err() != nil:
			s.untested++
		case err != nil:
			s.err, s.untested = cmp.Or(s.err, err), s.untested+1
		default:
			if s.judged, s.bound = s.judged+1, cmp.Or(s.bound, bound); found != nil {
				s.threats = append(s.threats, threat{i, found[0]})
			}
		}
	}
}

// findContenders also finds threats that are not the best candidate, because a listed one is better still.
func (s *survey) findContenders(ctx context.Context, gen *generation.Generator) {
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	for i, in := range s.set.Inputs {
		found, err := s.set.Contenders(ctx, gen, in, s.theory())
		if err != nil {
			return
		}
		unlisted := s.set.Unlisted(in, found.Candidates)
		if s.contenders += len(unlisted); s.first == "" && unlisted != nil {
			s.first = unlisted[0].Text
		}
		if threats := s.set.Threats(in, s.language, unlisted); threats != nil {
			s.threats = append(s.threats, threat{i, threats[0]})
		}
		s.bound = cmp.Or(s.bound, found.Bound)
	}
	s.searched = true
}

func (s *survey) theory() ot.Theory { return s.set.Languages[s.language].Theory }

// warning says how a rival gets the better of an intended winner.
func (s *survey) warning(t threat) styled.Text {
	in, g := s.set.Inputs[t.input], s.set.Languages[s.language].Grammar
	winner := in.Candidates[t.Target]
	rival, wanted := styled.Output(styled.Literal(t.Text)), styled.Output(winner.Form)
	verb, why := styled.Text("beats"), styled.Text("Its harmony is at least as high.")
	if !g.Theory.Weighted() {
		order := slices.DeleteFunc(g.Strata().Order(), func(k int) bool { return s.set.Constraints[k].Formal == "" })
		better := slices.IndexFunc(order, func(k int) bool { return t.Marks[k] < winner.Marks[k] })
		worse := slices.IndexFunc(order, func(k int) bool { return t.Marks[k] > winner.Marks[k] })
		switch levels := g.Strata().Levels(); {
		case better < 0:
		case worse < 0:
			why = "It does better on " + s.set.Name(order[better]) + ", and worse on nothing."
		case levels[order[better]] == levels[order[worse]]:
			verb, why = "can beat", "It does better on "+s.set.Name(order[better])+", which is not ranked below "+s.set.Name(order[worse])+"."
		default:
			why = "It does better on " + s.set.Name(order[better]) + ", which outranks " + s.set.Name(order[worse]) + "."
		}
	}
	switch {
	case t.Tied && t.Sure:
		verb, why = "ties with", "No constraint tells them apart."
	case t.Tied:
		verb, why = "may tie with", "Their counts are the same."
	case !t.Sure:
		verb = "may beat"
	}
	return ui.Bold(rival+" "+verb+" "+wanted) + " for " + styled.Input(in.Form) + ". " + why
}

// blind says which columns keep the search from being sure.
func (s *survey) blind(lead styled.Text) styled.Text {
	byHand := s.set.Unknowable()
	if len(byHand) == 0 {
		return ""
	}
	return lead + styled.List(s.set.Names(byHand), "and", mostListed) + styled.Agree(len(byHand), " is", " are") +
		" typed by hand, so an unlisted candidate’s marks there are unknown."
}

// reassurance is what to say when nothing threatens the winners.
func (s *survey) reassurance() styled.Text {
	var parts []styled.Text
	blind := s.blind("")
	switch {
	case s.judged > 0 && blind != "":
		parts = append(parts, ui.Bold("Cannot be sure.")+" "+blind+" On the other columns, none beats your "+styled.Agree(s.judged, "winner.", "winners."))
	case s.judged > 0:
		parts = append(parts, ui.Bold("None beats your "+styled.Agree(s.judged, "winner.", "winners.")))
	case blind != "":
		parts = append(parts, blind)
	}
	can := generate.Reach(s.theory())
	switch example := styled.Output(styled.Literal(s.first)); {
	case s.contenders == 1 && s.searched:
		parts = append(parts, example+" "+can+".")
	case s.contenders > 0 && s.searched:
		parts = append(parts, example+" and "+styled.Count(s.contenders-1, "other")+" "+can+".")
	case s.contenders > 0:
		parts = append(parts, example+" and others "+can+".")
	case s.searched && blind == "" && s.set.Size() > 0 && slices.ContainsFunc(s.set.Inputs, func(in *tableau.Input) bool { return in.Form != "" }):
		parts = append(parts, "Every candidate that "+can+" is listed.")
	}
	if parts == nil {
		return "Type an input, and its candidates can be found for you."
	}
	return styled.Join(parts, " ")
}

func (r *rivals) show(s survey) {
	studio := r.inspector.studio
	r.warning.Store(s.threats != nil)
	var objects []fyne.CanvasObject
	review := ui.NewLink("Find contenders…", func() { studio.generate(generate.TheseInputs) })
	switch r.SetEdge(""); {
	case s.threats != nil:
		first := s.threats[0]
		text := s.warning(first)
		if !first.Sure {
			text += s.blind(" But ")
		}
		buttons := ui.Flow(5, ui.NewPrimary(ui.Abridged("Add "+styled.Output(styled.Literal(first.Text)), ui.CardRoom-30), func() { r.add(s.set, s.threats[:1]) }))
		if n := len(s.threats); n > 1 {
			text += "\n" + styled.Count(n-1, "other input") + styled.Agree(n-1, " has", " have") + " such a rival."
			buttons.Add(ui.NewButton("Add all "+styled.Integer(n), func() { r.add(s.set, s.threats) }))
		}
		objects = append(objects, ui.Prose(text), buttons)
		r.SetEdge(ui.Alert)
	case s.err != nil:
		objects = append(objects, ui.Prose(ui.Bold("Not checked.")+" "+ui.Sentence(s.err)))
		review.Label.SetText("Change what the generator may do…")
	default:
		objects = append(objects, ui.Prose(s.reassurance()))
	}
	if s.untested > 0 && s.err == nil {
		objects = append(objects, ui.Hint("There was no time to check "+styled.Count(s.untested, "input")+"."))
	}
	if s.threats == nil && s.err == nil {
		objects = append(objects, ui.Hint(styled.Literal(strings.TrimSpace(s.set.Operations().String()+" "+s.bound))))
	}
	r.Set(append(objects, review)...)
	r.inspector.arrange(s.threats != nil)
	r.inspector.showVerdict()
}

// add lists rivals that were found for the inputs of a set, which may have been edited since.
func (r *rivals) add(set *tableau.Set, threats []threat) {
	s, first := r.inspector.studio, -1
	s.desk.Edit(s.document, "Add rival", func(d *tableau.Draft) {
		for _, t := range threats {
			was := set.Inputs[t.input]
			if i := slices.IndexFunc(d.Inputs, func(in *tableau.Input) bool { return in.ID == was.ID && in.Form == was.Form }); i >= 0 {
				if d.AddCandidates(i, []generation.Candidate{t.Candidate}); first < 0 {
					first = i
				}
			}
		}
	})
	if first >= 0 {
		s.active.GoTo(first, len(s.set().Inputs[first].Candidates)-1)
	}
}

func (s *Studio) generate(scope generate.Scope) {
	if s.desk.Settle(); s.set().Counts() {
		generate.Show(s.desk, s.document, s.active.Options.Language, scope)
		return
	}
	ui.Confirm(s.desk.Canvas, "First define some constraints",
		"Candidates are found by counting their violations, and all of these columns are typed by hand.", "Open the library", s.addFromLibrary)
}
