package analysis

import (
	"maps"
	"slices"
	"strings"

	"harmonium/engine/ot/tableau"
)

// Follow returns settings in which the constraints that they name keep up with
// an edit: renamed ones have their new names, and deleted ones are left out.
func (a *Analysis) Follow(settings Settings, before, after *tableau.Set) Settings {
	followed := maps.Clone(settings)
	for _, f := range a.Fields {
		text, ok := settings[f.Name]
		if !ok || f.Type != PerConstraintField && f.Type != ConstraintsField {
			continue
		}
		var parts []string
		for i, part := range splitList(text) {
			name, value := part, ""
			if at := strings.LastIndex(part, "="); f.Type == PerConstraintField && at > 0 {
				name, value = strings.TrimSpace(part[:at]), part[at:]
			}
			was, _ := findConstraints(before, name)
			if _, err := findConstraints(after, name); err == nil || was == nil || f.Type == PerConstraintField && i == 0 {
				parts = append(parts, part)
			} else if k := slices.IndexFunc(after.Constraints, func(c tableau.Constraint) bool { return c.ID == before.Constraints[was[0]].ID }); k >= 0 && after.Constraints[k].Name != "" {
				parts = append(parts, after.Constraints[k].Name.String()+value)
			}
		}
		if !slices.Equal(parts, splitList(text)) {
			followed[f.Name] = strings.Join(parts, "; ")
		}
	}
	return followed
}
