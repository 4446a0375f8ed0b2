package typology

import (
	"context"
	"slices"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ranking"
	"harmonium/engine/ot/weighting"
)

// space is the data cut down to what decides a typology. Candidates that never
// win are gone, and inputs that pose the same choice share one contest.
type space struct {
	data     ot.Data
	inputs   []input
	contests []contest
	// intended has, for each input with an intended winner, the contenders that sound like it.
	intended map[int][]int
}

type input struct {
	// contenders win in some language; each is the first of its tied group.
	contenders []int
	// contest is -1 with fewer than two contenders.
	contest int
}

// contest has the marks of two or more contenders.
type contest [][]float64

func newSpace(ctx context.Context, d ot.Data, theory ot.Theory) (*space, error) {
	s := &space{data: d, inputs: make([]input, len(d.Tableaux))}
	contests := map[string]int{}
	var key []byte
	for i, t := range d.Tableaux {
		contenders, err := contendersOf(ctx, d, t, theory)
		if err != nil {
			return nil, err
		}
		if s.inputs[i] = (input{contenders, -1}); len(contenders) < 2 {
			continue
		}
		marks := make(contest, len(contenders))
		key = key[:0]
		for at, j := range contenders {
			marks[at] = t.Candidates[j].Marks
			key = weighting.AppendDifference(key, marks[0], marks[at])
		}
		c, known := contests[string(key)]
		if !known {
			c, contests[string(key)] = len(s.contests), len(s.contests)
			s.contests = append(s.contests, marks)
		}
		s.inputs[i].contest = c
	}
	s.intended = s.soundingRight()
	return s, nil
}

func contendersOf(ctx context.Context, d ot.Data, t ot.Tableau, theory ot.Theory) ([]int, error) {
	unbounded, err := ranking.Unbounded(ctx, t)
	if err != nil {
		return nil, err
	}
	contenders, err := ranking.Contenders(ctx, t, unbounded, d.Fixed)
	if err != nil || theory == ot.OT || len(contenders) == len(unbounded) {
		return contenders, err
	}
	p := weighting.NewProgram(make([]float64, d.Constraints()), d.Fixed)
	for _, j := range unbounded {
		if slices.Contains(contenders, j) {
			continue
		}
		p.Push()
		for _, rival := range unbounded {
			if rival != j {
				p.Require(t.Candidates[j].Marks, t.Candidates[rival].Marks)
			}
		}
		proof, err := p.Solve(ctx)
		if err != nil {
			return nil, err
		}
		if proof == nil {
			contenders = append(contenders, j)
		}
		p.Pop()
	}
	slices.Sort(contenders)
	return contenders, ctx.Err()
}

// choice returns the position of the contender that a candidate ties with or is, or -1.
func (s *space) choice(tableau, candidate int) int {
	candidates := s.data.Tableaux[tableau].Candidates
	return slices.IndexFunc(s.inputs[tableau].contenders, func(j int) bool {
		return slices.Equal(candidates[j].Marks, candidates[candidate].Marks)
	})
}

func (s *space) soundingRight() map[int][]int {
	intended := map[int][]int{}
	for i, t := range s.data.Tableaux {
		target := t.Target()
		if target < 0 {
			continue
		}
		intended[i] = nil
		for _, parse := range t.Parses()[t.Candidates[target].Overt] {
			if choice := s.choice(i, parse); choice >= 0 {
				intended[i] = append(intended[i], s.inputs[i].contenders[choice])
			}
		}
	}
	return intended
}

// Varies reports whether languages differ in their winner for a tableau.
func (s *space) Varies(tableau int) bool { return s.inputs[tableau].contest >= 0 }

// NeverWin returns the candidates of a tableau that win in no language, listed or not.
func (s *space) NeverWin(tableau int) []int {
	losers := []int{}
	for j := range s.data.Tableaux[tableau].Candidates {
		if s.choice(tableau, j) < 0 {
			losers = append(losers, j)
		}
	}
	return losers
}
