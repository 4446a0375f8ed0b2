package results

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"harmonium/engine/analysis"
	"harmonium/engine/project"
	"harmonium/engine/report"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// act does what a click on a part of the report asks.
func (v *View) act(action report.Action) {
	switch {
	case action.Setting == analysis.SeedSetting:
		v.form.change("", func(a *project.Analysis) { seedSetting().put(a, action.Value) })
	case action.Setting != "":
		v.form.change("", func(a *project.Analysis) { a.Set(action.Setting, action.Value) })
		if slices.ContainsFunc(v.analysis.Fields, func(f analysis.Field) bool { return f.Prompt && f.Name == action.Setting }) {
			ui.Focus(v.form.prompt) // so that typing goes on from what was clicked
		}
	case action.Ask != "":
		ui.AskNumber(v.desk.Canvas, action.Ask, action.Number, func(x float64) { v.touch(analysis.Touch{Key: action.Touch, Value: x}) })
	default:
		v.touch(analysis.Touch{Key: action.Touch, Value: action.Number})
	}
}

// touch hands a touch to the run or, once that is over, to its result.
func (v *View) touch(t analysis.Touch) {
	switch r := v.run; {
	case !r.done:
		r.control.Touch(t)
	case v.result == nil || v.result.Touch == nil:
		v.desk.Say("This run is over. Press Reset to try that.")
	default:
		if r.touches = append(r.touches, t); len(r.touches) == 1 {
			v.answerTouch(r)
		}
	}
}

// answerTouch takes the first of the touches that wait, and then the next.
func (v *View) answerTouch(r *run) {
	answer, t := v.result.Touch, r.touches[0]
	v.desk.Go(func() {
		next, err := answered(r.ctx, answer, t)
		v.desk.Deliver(r.ctx, func() {
			if r.touches = r.touches[1:]; err != nil {
				v.desk.Say(ui.Sentence(err))
			} else if next != nil {
				if v.result = next; next.Touch == nil {
					next.Touch = answer
				}
				v.show(next.Report.Blocks, next.Listing)
				v.offer()
			}
			if len(r.touches) > 0 {
				v.answerTouch(r)
			}
		})
	})
}

func answered(ctx context.Context, answer func(context.Context, analysis.Touch) (*analysis.Result, error), t analysis.Touch) (_ *analysis.Result, err error) {
	defer analysis.Recover(&err)
	return answer(ctx, t)
}

// showAsides moves a report's asides to the side panel, and returns the other blocks. While presenting there is no panel.
func (v *View) showAsides(blocks []report.Block) (rest []report.Block) {
	n := 0
	for _, block := range blocks {
		aside, ok := block.(report.Aside)
		if !ok || v.desk.Presenting {
			rest = append(rest, block)
			continue
		}
		if n == len(v.asides) {
			inset := ui.NewInset()
			inset.OnAction, inset.OnHint = v.act, v.desk.Hint
			v.asides = append(v.asides, ui.NewCard("Aside", inset))
			v.asideArea.Add(v.asides[n].Container)
		}
		v.asides[n].SetCaption(aside.Caption)
		v.asides[n].Body.Objects[0].(*ui.Inset).Set(aside.Blocks...)
		n++
	}
	if len(v.asides) > 0 {
		for i, card := range v.asides {
			ui.Show(card.Container, i < n)
		}
		ui.Show(v.asideArea, n > 0)
		ui.Reflow(v.side.Content)
	}
	return rest
}

// offers returns the ways to keep what is in sight.
func (v *View) offers() []analysis.Offer {
	if result := v.shown(); result != nil {
		return result.Offers
	}
	return v.run.progress.Offers
}

func (v *View) offerButtons() (buttons []fyne.CanvasObject) {
	for i, offer := range v.offers() {
		buttons = append(buttons, ui.NewButton(styled.Literal(offer.Label), func() {
			// The bar stays up while a run goes on, or a quick analysis runs again.
			if offers := v.offers(); i < len(offers) && offers[i].Label == offer.Label {
				v.desk.Offer(offers[i])
			}
		}))
	}
	return buttons
}
