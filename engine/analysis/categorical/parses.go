package categorical

import (
	"harmonium/engine/report"
	"harmonium/engine/styled"
)

// Parse is in JSON the hidden structure that an input’s winner was given.
type Parse struct {
	Input  string `json:"input"`
	Winner string `json:"winner"`
}

// ambiguous lists the inputs whose winner needed a parse.
func (s study) ambiguous() []int {
	var inputs []int
	for i, t := range s.data.Tableaux {
		if t.Ambiguous() {
			inputs = append(inputs, i)
		}
	}
	return inputs
}

func (s study) plainParses() []Parse {
	return each(s.ambiguous(), func(i int) Parse {
		in := s.Set.Inputs[i]
		return Parse{in.Form.String(), in.Candidates[s.data.Tableaux[i].Target()].Form.String()}
	})
}

func (s study) parseBlocks(consistent bool) []report.Block {
	inputs := s.ambiguous()
	if inputs == nil {
		return nil
	}
	heading := report.Heading("Hidden structure")
	if !consistent {
		return []report.Block{heading, report.Paragraph("Some winners can be parsed in several ways. Every choice of parses ends in a conflict; the one above is for one such choice.")}
	}
	return []report.Block{
		heading,
		report.Paragraph("Some winners can be parsed in several ways. These parses were chosen to fit together, starting from those that the current grammar prefers. " +
			"Other choices may work too. Dominations said to hold in every ranking do so whatever the choice; all else goes by these parses."),
		table("The parses chosen", columns("Input", "Heard", "Parse"), inputs, func(i int) []styled.Text {
			j := s.data.Tableaux[i].Target()
			return []styled.Text{s.Input(i), styled.Output(s.Set.Inputs[i].Candidates[j].Overt), s.Output(i, j)}
		}),
	}
}
