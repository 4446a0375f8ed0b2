package maxent

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"harmonium/engine/ot"
)

// Folds deals observations into parts, for cross-validation.
type Folds struct {
	data ot.Data
	// held gives how many observations of a candidate a fold holds out.
	held func(fold, tableau, candidate int) float64
}

// FoldInputs deals whole inputs, as evenly as it can.
func FoldInputs(d ot.Data, folds int, seed uint64) Folds {
	of, dealt := make([]int, len(d.Tableaux)), 0
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(of)) {
		if of[i] = dealt % folds; d.Tableaux[i].Total() > 0 {
			dealt++
		}
	}
	return Folds{d, func(fold, i, j int) float64 {
		if of[i] != fold {
			return 0
		}
		return d.Tableaux[i].Candidates[j].Frequency
	}}
}

// FoldObservations deals single observations, each to a random fold. The part
// of a frequency that is less than one goes as a piece.
func FoldObservations(d ot.Data, folds int, seed uint64) Folds {
	d, _ = d.Pool()
	source := rand.NewPCG(seed, 0)
	random := rand.New(source)
	parts := make([][][]float64, len(d.Tableaux))
	for i, t := range d.Tableaux {
		parts[i] = make([][]float64, len(t.Candidates))
		for j, c := range t.Candidates {
			if c.Frequency == 0 {
				continue
			}
			part := make([]float64, folds)
			left, piece := math.Modf(c.Frequency)
			for fold := 0; fold < folds-1 && left > 0; fold++ {
				part[fold] = distuv.Binomial{N: left, P: 1 / float64(folds-fold), Src: source}.Rand()
				left -= part[fold]
			}
			part[folds-1] = left
			part[random.IntN(folds)] += piece
			parts[i][j] = part
		}
	}
	return Folds{d, func(fold, i, j int) float64 {
		if parts[i][j] == nil {
			return 0
		}
		return parts[i][j][fold]
	}}
}

// Split returns the data to fit on, and those that one fold holds out.
func (f Folds) Split(fold int) (training, heldOut ot.Data) {
	training, heldOut = f.data, f.data
	training.Tableaux, heldOut.Tableaux = nil, nil
	for i, t := range f.data.Tableaux {
		kept, held := slices.Clone(t.Candidates), slices.Clone(t.Candidates)
		for j := range kept {
			held[j].Frequency = f.held(fold, i, j)
			kept[j].Frequency -= held[j].Frequency
		}
		training.Tableaux = append(training.Tableaux, ot.Tableau{Candidates: kept})
		heldOut.Tableaux = append(heldOut.Tableaux, ot.Tableau{Candidates: held})
	}
	return training, heldOut
}
