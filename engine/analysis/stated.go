package analysis

import (
	"slices"

	"harmonium/engine/styled"
)

// StateExcept states a job's language, settings and seed, as the end of a
// report does, without the one setting that a sweep varies.
func (a *Analysis) StateExcept(name string, job *Job, settings Settings) styled.Text {
	others := *a
	others.Fields = slices.DeleteFunc(slices.Clone(a.Fields), func(f Field) bool { return f.Name == name })
	return others.state(job, settings)
}
