package report

import "harmonium/engine/styled"

// Lead returns the sentence that opens the report.
func (r Report) Lead() styled.Text {
	for _, block := range r.Blocks {
		if lead, ok := block.(Lead); ok {
			return styled.Text(lead)
		}
	}
	return ""
}
