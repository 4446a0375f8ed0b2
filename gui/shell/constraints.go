package shell

import (
	"harmonium/engine/ot/tableau"
	"harmonium/gui/constraints"
)

// ShowConstraint implements desk.Shell.
func (s *Shell) ShowConstraint(constraintSet tableau.ID, k int) {
	s.Show(constraintSet)
	if editor, ok := s.views[constraintSet].(*constraints.Editor); ok {
		editor.Define(k)
	}
}
