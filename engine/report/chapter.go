package report

import "harmonium/engine/styled"

// Title is a report's title, where it is laid out with the blocks.
type Title styled.Text

// Chapter opens a part of a project’s report, which has headings of its own.
type Chapter styled.Text

func (Title) block()   {}
func (Chapter) block() {}
