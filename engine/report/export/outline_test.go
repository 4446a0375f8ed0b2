package export

import (
	"regexp"
	"testing"

	"harmonium/engine/report"
)

// A unit that is off is as white as the paper, so only its outline shows it.
func TestAUnitIsOutlinedAllRound(t *testing.T) {
	r := report.Report{Blocks: []report.Block{report.Network{Units: []report.Unit{{X: 0.5, Y: 0.5, Shape: report.Square}}}}}
	for name, want := range map[string]string{"latex": `(?s)fill=cFFFFFF,draw=.*--cycle;`, "svg": `z" fill="#FFFFFF" stroke=`} {
		format, _ := ByName(name)
		if text, err := Write(format, r, Options{}); err != nil || !regexp.MustCompile(want).Match(text) {
			t.Errorf("%s (%v):\n%s", name, err, text)
		}
	}
}
