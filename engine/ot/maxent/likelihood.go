package maxent

import (
	"math"
	"slices"

	"harmonium/engine/ot"
)

// sample holds the observations in the form that the likelihood needs. It does not change once built.
type sample struct {
	constraints int
	contests    []contest
	// total is the number of observations, and ceiling the log likelihood of a perfect fit.
	total, ceiling float64
	hidden         bool
	// scale is each weight's typical curvature, which makes tolerances
	// independent of the size of the marks. It is 0 for an idle constraint.
	scale []float64
}

// contest is a tableau with observations and something to decide.
type contest struct {
	// rows has each candidate's marks less those of the commonest. That keeps
	// them sparse, and keeps the derivatives exact as its probability nears 1.
	rows [][]mark
	// active lists, in order, the constraints that occur in the rows.
	active []int
	forms  []form
	total  float64
}

type mark struct {
	constraint int
	count      float64
}

// form is an overt form that was observed.
type form struct {
	count  float64
	parses []int
}

func newSample(d ot.Data) *sample {
	s := &sample{constraints: d.Constraints(), scale: make([]float64, d.Constraints())}
	pooled, _ := d.Pool()
	for _, t := range pooled.Tableaux {
		if s.total += t.Total(); t.Total() > 0 && len(t.Candidates) > 1 {
			s.add(t)
		}
	}
	return s
}

func (s *sample) add(t ot.Tableau) {
	c := contest{total: t.Total(), rows: make([][]mark, len(t.Candidates))}
	heard := t.Heard()
	for i, parses := range t.Parses() {
		if heard[i] > 0 {
			c.forms = append(c.forms, form{heard[i], parses})
			s.ceiling += heard[i] * math.Log(heard[i]/c.total)
			s.hidden = s.hidden || len(parses) > 1
		}
	}
	commonest := t.Candidates[slices.Index(heard, slices.Max(heard))].Marks
	active := make([]bool, s.constraints)
	var row []mark
	for i, candidate := range t.Candidates {
		row = row[:0]
		for k, marks := range candidate.Marks {
			if x := marks - commonest[k]; x != 0 {
				row, active[k] = append(row, mark{k, x}), true
				s.scale[k] += c.total * x * x / float64(len(c.rows))
			}
		}
		c.rows[i] = slices.Clone(row)
	}
	for k, is := range active {
		if is {
			c.active = append(c.active, k)
		}
	}
	s.contests = append(s.contests, c)
}

// LogLikelihood returns the log of the probability that the weights give to the observations.
func LogLikelihood(d ot.Data, weights []float64) float64 {
	return newLikelihood(newSample(d)).at(weights)
}

// likelihood evaluates a sample, and remembers the probabilities at the last weights.
type likelihood struct {
	*sample
	// p has the probability of each row of each contest in turn, and given its
	// probability once its overt form is known, for the observed forms.
	p, given []float64
	mean     []float64
}

func newLikelihood(s *sample) *likelihood {
	rows := 0
	for _, c := range s.contests {
		rows += len(c.rows)
	}
	return &likelihood{s, make([]float64, rows), make([]float64, rows), make([]float64, s.constraints)}
}

// at returns the log likelihood.
func (l *likelihood) at(weights []float64) float64 {
	sum, first := 0.0, 0
	for _, c := range l.contests {
		p, given := l.p[first:][:len(c.rows)], l.given[first:]
		first += len(c.rows)
		top := math.Inf(-1)
		for i, row := range c.rows {
			harmony := 0.0
			for _, m := range row {
				harmony -= weights[m.constraint] * m.count
			}
			if p[i] = harmony; harmony > top {
				top = harmony
			}
		}
		for _, f := range c.forms {
			sum += f.count * (f.parse(p, given) - top)
		}
		z := 0.0
		for i, harmony := range p {
			p[i] = math.Exp(harmony - top)
			z += p[i]
		}
		sum -= c.total * math.Log(z)
		for i := range p {
			p[i] /= z
		}
	}
	return sum
}

// parse fills in the probabilities of the form's parses, and returns the log of the sum of their exp(harmony).
func (f form) parse(harmonies, given []float64) float64 {
	top := harmonies[f.parses[0]]
	if len(f.parses) == 1 {
		given[f.parses[0]] = 1
		return top
	}
	for _, i := range f.parses {
		top = max(top, harmonies[i])
	}
	z := 0.0
	for _, i := range f.parses {
		given[i] = math.Exp(harmonies[i] - top)
		z += given[i]
	}
	for _, i := range f.parses {
		given[i] /= z
	}
	return top + math.Log(z)
}

// derivatives gives the gradient and Hessian of minus the log likelihood at
// the last weights. They are the mean and covariance of the marks given the
// overt forms, set against the mean and covariance over all candidates.
func (l *likelihood) derivatives(q *quadratic) {
	clear(q.gradient)
	clear(q.hessian)
	first := 0
	for i := range l.contests {
		c := &l.contests[i]
		for r, p := range l.p[first:][:len(c.rows)] {
			l.addRow(q, c.rows[r], p, c.total)
		}
		l.addMean(q, c.active, c.total)
		for _, f := range c.forms {
			if len(f.parses) == 1 { // with no covariance to add
				for _, m := range c.rows[f.parses[0]] {
					q.gradient[m.constraint] += f.count * m.count
				}
				continue
			}
			for _, r := range f.parses {
				l.addRow(q, c.rows[r], l.given[first+r], -f.count)
			}
			l.addMean(q, c.active, -f.count)
		}
		first += len(c.rows)
	}
	n := l.constraints
	for a := range n {
		for b := range a {
			q.hessian[a*n+b] = q.hessian[b*n+a]
		}
	}
}

// negligible is a probability far below the rounding of the sums that it would join.
const negligible = 1e-24

// addRow adds a row of probability p to the running mean, and to the second moments of so many observations.
func (l *likelihood) addRow(q *quadratic, row []mark, p, count float64) {
	if p < negligible {
		return
	}
	for i, a := range row {
		l.mean[a.constraint] += p * a.count
		line, factor := q.hessian[a.constraint*l.constraints:], count*p*a.count
		for _, b := range row[i:] {
			line[b.constraint] += factor * b.count
		}
	}
}

// addMean turns those moments into a covariance, adds to the gradient, and clears the mean.
func (l *likelihood) addMean(q *quadratic, active []int, count float64) {
	for i, a := range active {
		line, factor := q.hessian[a*l.constraints:], count*l.mean[a]
		for _, b := range active[i:] {
			line[b] -= factor * l.mean[b]
		}
		q.gradient[a] -= factor
		l.mean[a] = 0
	}
}
