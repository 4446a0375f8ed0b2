package sweep

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Summary is what a sweep found.
type Summary struct {
	Analysis string `json:"analysis"`
	Setting  string `json:"setting,omitempty"`
	// Seeds has the seed of each repeat.
	Seeds []uint64 `json:"seeds"`
	// Points has an entry for each value, or a single one if no setting varies.
	Points []Point `json:"points"`
}

// Point sums up the runs at one value of the setting.
type Point struct {
	Value string `json:"value,omitempty"`
	// Numbers lacks those that no run determined.
	Numbers map[string]Spread `json:"numbers"`
	// Failed counts the runs that failed, and Error says why the first did.
	Failed int    `json:"failed,omitempty"`
	Error  string `json:"error,omitempty"`
}

// Spread sums up one number over the runs that gave it a finite value.
type Spread struct {
	Mean float64 `json:"mean"`
	// Deviation is the sample standard deviation, and 0 for a single run.
	Deviation float64 `json:"sd"`
	Least     float64 `json:"min"`
	Most      float64 `json:"max"`
	// Count is the number of those runs.
	Count int `json:"count"`
	// Runs follows the seeds, with nil where a run gave no finite value.
	Runs []*float64 `json:"runs"`
}

func (s Summary) failures() int {
	n := 0
	for _, p := range s.Points {
		n += p.Failed
	}
	return n
}

// summarise sums up the runs that have ended.
func (s *sweep) summarise() Summary {
	summary := Summary{Analysis: s.analysis.Name, Setting: s.field.Name}
	for repeat := range s.repeats {
		summary.Seeds = append(summary.Seeds, s.job.RepeatSeed(repeat))
	}
	for v, value := range s.values {
		outcomes := s.outcomes[v*s.repeats:][:s.repeats]
		p := Point{Value: value, Numbers: map[string]Spread{}}
		for _, o := range outcomes {
			if o != nil && o.err != nil {
				if p.Failed++; p.Failed == 1 {
					p.Error = o.err.Error()
				}
			}
		}
		for _, name := range s.analysis.Numbers {
			if spread := spreadOf(outcomes, name); spread.Count > 0 {
				p.Numbers[name] = spread
			}
		}
		summary.Points = append(summary.Points, p)
	}
	return summary
}

func spreadOf(outcomes []*outcome, name string) Spread {
	s := Spread{Runs: make([]*float64, len(outcomes))}
	var finite []float64
	for i, o := range outcomes {
		if o == nil {
			continue
		}
		if x, ok := o.numbers[name]; ok && !math.IsNaN(x) && !math.IsInf(x, 0) {
			s.Runs[i], finite = &x, append(finite, x)
		}
	}
	if s.Count = len(finite); s.Count == 0 {
		return s
	}
	s.Least, s.Most = slices.Min(finite), slices.Max(finite)
	if s.Mean = s.Least; s.Most > s.Least {
		s.Mean, s.Deviation = stat.MeanStdDev(finite, nil)
	}
	return s
}
