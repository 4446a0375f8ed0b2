package report

import "harmonium/engine/styled"

// Title is a report's title, where it is laid out with the blocks.
type Title styled.Text

// Chapter opens one of the reports that [Join] has joined.
type Chapter styled.Text

func (Title) block()   {}
func (Chapter) block() {}

// Join makes one report of several, each under its own title.
func Join(title string, reports ...Report) Report {
	whole := Report{Title: title}
	for _, r := range reports {
		whole.Add(Chapter(styled.Literal(r.Title)))
		whole.Add(r.Blocks...)
	}
	return whole
}
