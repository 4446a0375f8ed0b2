package probabilistic

import (
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/formats"
	"harmonium/engine/reference"
)

func referenceJob(t *testing.T, name string) *analysis.Job {
	t.Helper()
	reading, err := formats.ReadPaths(formats.Options{}, reference.Path(t, "tableaux/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return &analysis.Job{Context: t.Context(), Set: reading.Set, Seed: analysis.DefaultSeed}
}

// These are the optima that SciPy's L-BFGS-B reaches.
func TestReferenceLogLikelihoods(t *testing.T) {
	for name, want := range map[string]float64{
		"otsoft_AnttilaFinnish.txt": -922.9140, "otsoft_hungarian_wug.txt": -695.7296, "df_Shona.csv": -873.4031,
		"df_amp_demo_full.csv": -228.8110, "df_persian_fleischhacker.csv": -1109.8910, "df_persian_gouskova_simple.csv": -1172.2730,
		"megt_russian_preps.txt": -13.8164, "megt_JapaneseLoanword.txt": -693.1472, "megt_finnish_compounds.csv": -4729.4602,
		"hidden_ts1.csv": 0, "hgr_hidden.txt": 0,
	} {
		job := referenceJob(t, name)
		plain, _ := run[MaxEntResult](t, maxEnt, job, analysis.Settings{"prior": "false"})
		near(t, name, plain.LogLikelihood, want, 0.0005)
		usual, _ := run[MaxEntResult](t, maxEnt, job, nil)
		near(t, name+" with the default prior", usual.LogLikelihood, want, 0.02)
	}
}

func TestReferenceWeights(t *testing.T) {
	for _, c := range []struct {
		name, sigma string
		want        []float64
		margin      float64
	}{
		// The MaxEnt Grammar Tool's, whose variance of 10⁷ is halved here.
		{"megt_JapaneseLoanword.txt", "2236.068", []float64{36.6516, 18.3258, 18.3258}, 0.001},
		// Those of maxent.ot.
		{"otsoft_hungarian_wug.txt", "100", []float64{3.58, 2.22, 0.95, 1.05, 1.94, 1.04, 0.43, 0.37, 0.69, 0.80}, 0.006},
	} {
		got, _ := run[MaxEntResult](t, maxEnt, referenceJob(t, c.name), analysis.Settings{"sigma": c.sigma})
		for k, want := range c.want {
			near(t, c.name+": "+got.Constraints[k], got.Weights[k], want, c.margin)
		}
	}
}

func TestReferenceLearners(t *testing.T) {
	finnish := referenceJob(t, "otsoft_AnttilaFinnish.txt")
	// Praat's learner reaches about −994, and the others can come near MaxEnt's optimum.
	for theory, want := range map[string]float64{"stochastic-ot": -994, "noisy-hg": -923, "maxent": -923} {
		got, _ := run[LearnResult](t, learn, finnish, analysis.Settings{"theory": theory})
		near(t, "Finnish in "+theory, got.Floored, want, 3)
		for _, name := range []string{"otsoft_IlokanoHiatus.txt", "hgr_hidden.txt"} {
			got, _ := run[LearnResult](t, learn, referenceJob(t, name), analysis.Settings{"theory": theory, "trials": "100000"})
			near(t, name+" in "+theory, got.Match, 1, 0.005)
		}
	}
}
