package notation

import (
	"image/color"
	"strings"

	"harmonium/engine/ot/constraint"
	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
	"harmonium/gui/ui"
)

// Highlight tints and underlines stretches of a label's text. An empty stretch is shown as a wedge between letters.
func Highlight(label scene.Label, spans []constraint.Span, ink color.NRGBA) []scene.Item {
	var items []scene.Item
	x := func(offset int) float64 { return label.At.X + typeset.Width(label.Text.Slice(0, offset), label.Size) }
	top, foot := label.At.Y-0.9*label.Size, label.At.Y+0.32*label.Size
	for _, span := range spans {
		left, right := x(span.Start), x(span.End)
		if span.Start == span.End {
			items = append(items, scene.Path{Points: []scene.Point{{X: left, Y: foot - 5}, {X: left + 4, Y: foot + 2}, {X: left - 4, Y: foot + 2}}, Fill: ink})
			continue
		}
		items = append(items,
			scene.Box{Rect: scene.Rect{X: left, Y: top, W: right - left, H: foot - top}, Color: ui.Tint(ink, 0x30)},
			scene.Box{Rect: scene.Rect{X: left + 0.5, Y: foot, W: right - left - 1, H: 2}, Color: ink})
	}
	return items
}

// Spans gathers the stretches of the input and of the candidate that some violations are in.
func Spans(violations []constraint.Violation) (input, candidate []constraint.Span) {
	for _, v := range violations {
		input, candidate = append(input, v.Input...), append(candidate, v.Output...)
	}
	return input, candidate
}

// Locus names the place of a violation: [d], or /d/ → [t] for one of faithfulness.
func Locus(v constraint.Violation, input, candidate styled.Text, faithfulness bool) styled.Text {
	part := func(form styled.Text, spans []constraint.Span, left, right styled.Text) styled.Text {
		var text styled.Text
		for i, span := range spans {
			if i > 0 && span.Start > spans[i-1].End {
				gap := form.Slice(spans[i-1].End, span.Start)
				if strings.Trim(gap.String(), ".-()ˈˌ ") != "" {
					gap = "…"
				}
				text += gap
			}
			text += form.Slice(span.Start, span.End)
		}
		if text == "" {
			return "∅"
		}
		return (left + text + right).With(styled.Serif)
	}
	locus := part(candidate, v.Output, "[", "]")
	if faithfulness {
		locus = part(input, v.Input, "/", "/") + " → " + locus
	}
	if v.Marks > 1 {
		locus += " ×" + styled.Integer(v.Marks)
	}
	return locus
}

// Loci lists the places of some violations.
func Loci(violations []constraint.Violation, input, candidate styled.Text, faithfulness bool) styled.Text {
	loci := make([]styled.Text, len(violations))
	for i, v := range violations {
		loci[i] = Locus(v, input, candidate, faithfulness)
	}
	return styled.List(loci, "and", 6)
}

// Correspondence says what became of each segment of the input.
func Correspondence(form *constraint.Form) styled.Text {
	var parts []styled.Text
	or := func(segment string) string {
		if segment == "" {
			return "∅"
		}
		return segment
	}
	for _, link := range form.Links() {
		text := link.Input
		if link.Input != link.Output {
			text = or(link.Input) + "→" + or(link.Output)
		}
		parts = append(parts, styled.Form(text))
	}
	return styled.Join(parts, " · ")
}

// Times says how often: once, twice, 3 times.
func Times(marks float64) styled.Text {
	switch marks {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return styled.Number(marks, 4) + " times"
}
