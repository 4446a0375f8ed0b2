package project_test

import (
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"harmonium/engine/ot"
	"harmonium/engine/ot/ottest"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
)

// same compares all that a project holds, private parts aside.
var same = cmp.Options{cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(project.Project{})}

// awkward texts are short, so that names often clash, and full of what TOML and the markup treat specially.
var awkward = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "ŋ̊", "<i>", "</sub>", "&lt;", "&", `"`, `"""`, `\`, "\n", "\r\n", "\t", "\x00", "\x7f", "#", "'", " ", "7", "%s",
}), 0, 3), func(parts []string) string { return strings.Join(parts, "") })

var styledText = rapid.Custom(func(t *rapid.T) styled.Text {
	runs := make([]styled.Run, rapid.IntRange(0, 2).Draw(t, "runs"))
	for i := range runs {
		runs[i] = styled.Run{Text: awkward.Draw(t, "text"), Style: rapid.SampledFrom([]styled.Style{0, 0, styled.Subscript, styled.Italic | styled.Strike}).Draw(t, "style")}
	}
	return styled.FromRuns(runs...)
})

var amount = rapid.OneOf(rapid.SampledFrom([]float64{0, 1, 2, 0.1, 1e15}), rapid.Float64Range(0, 1e15))

func randomSet(t *rapid.T) *tableau.Set {
	n := rapid.IntRange(0, 4).Draw(t, "constraints")
	set := &tableau.Set{}
	for k := range n {
		set.Constraints = append(set.Constraints, tableau.Constraint{
			ID: tableau.NewID(), Name: styledText.Draw(t, "name"), Short: styledText.Draw(t, "short"),
			Definition: awkward.Draw(t, "definition"), Faithfulness: rapid.Bool().Draw(t, "faithfulness"),
		})
		if k > 0 && rapid.Bool().Draw(t, "fixed") {
			set.Fixed = append(set.Fixed, ot.Domination{Higher: k, Lower: rapid.IntRange(0, k-1).Draw(t, "lower")})
		}
	}
	for range rapid.IntRange(1, 3).Draw(t, "languages") {
		l := tableau.NewLanguage(awkward.Draw(t, "language"), n)
		if rapid.Bool().Draw(t, "changed") {
			l.Grammar = ot.Grammar{
				Theory: rapid.SampledFrom(ot.Theories).Draw(t, "theory"), Ranking: ottest.Ranking(n).Draw(t, "ranking"),
				Weights: rapid.SliceOfN(rapid.Float64Range(-1e300, 1e300), n, n).Draw(t, "weights"),
				Values:  rapid.SliceOfN(amount, n, n).Draw(t, "values"), Noise: amount.Draw(t, "noise"),
			}
		}
		set.Languages = append(set.Languages, l)
	}
	for range rapid.IntRange(0, 3).Draw(t, "inputs") {
		in := &tableau.Input{
			ID: tableau.NewID(), Form: styledText.Draw(t, "input"), Gloss: awkward.Draw(t, "gloss"),
			Note: awkward.Draw(t, "note"), Weight: amount.Draw(t, "weight"),
		}
		for range rapid.IntRange(0, 3).Draw(t, "candidates") {
			in.Candidates = append(in.Candidates, randomCandidate(t, set))
		}
		set.Inputs = append(set.Inputs, in)
	}
	return set
}

func randomCandidate(t *rapid.T, set *tableau.Set) *tableau.Candidate {
	c := set.NewCandidate(styledText.Draw(t, "form"))
	c.Overt, c.Shown = styledText.Draw(t, "overt"), map[tableau.ID]styled.Text{}
	for k, constraint := range set.Constraints {
		c.Marks[k] = amount.Draw(t, "penalty") - amount.Draw(t, "reward")
		if shown := styledText.Draw(t, "shown"); shown != "" {
			c.Shown[constraint.ID] = shown
		}
	}
	for l := range set.Languages {
		if a := (tableau.Attestation{Winner: rapid.Bool().Draw(t, "winner"), Frequency: amount.Draw(t, "frequency")}); a != (tableau.Attestation{}) {
			*c.Attest(l) = a
		}
	}
	return c
}

func randomProject(t *rapid.T) *project.Project {
	p := project.New(awkward.Draw(t, "title"), randomSet(t))
	p.About = awkward.Draw(t, "about")
	if rapid.Bool().Draw(t, "second document") {
		p, _ = p.AddTableaux(awkward.Draw(t, "document"), randomSet(t), 0)
	}
	if rapid.Bool().Draw(t, "duplicate") {
		p, _ = p.AddTableaux(awkward.Draw(t, "document"), p.Tableaux[0].Set, p.Tableaux[0].ConstraintSet)
	}
	for range rapid.IntRange(0, 2).Draw(t, "analyses") {
		document := rapid.SampledFrom(p.Tableaux).Draw(t, "of")
		languages := append(slices.Clone(document.Set.Languages), tableau.Language{})
		p = p.WithAnalysis(project.Analysis{
			Title: awkward.Draw(t, "analysis"), Name: "rank", Document: document.ID,
			Language: rapid.SampledFrom(languages).Draw(t, "in").ID, Settings: rapid.MapOfN(awkward, awkward, 0, 3).Draw(t, "settings"),
			Seed: rapid.Uint64Max(1<<53-1).Draw(t, "seed"), Repeats: rapid.IntRange(0, 9).Draw(t, "repeats"),
			Sweep: awkward.Draw(t, "sweep"), SweepValues: awkward.Draw(t, "values"),
		})
	}
	return p
}

// grid returns a set with the named constraints, in which every candidate has k+1 marks on constraint k.
func grid(inputs, candidates int, names ...styled.Text) *tableau.Set {
	set := &tableau.Set{Languages: []tableau.Language{tableau.NewLanguage(tableau.FirstLanguage, len(names))}}
	for _, name := range names {
		set.Constraints = append(set.Constraints, tableau.NewConstraint(name))
	}
	for i := range inputs {
		in := &tableau.Input{ID: tableau.NewID(), Form: styled.Sprintf("input %d", i), Weight: 1}
		for j := range candidates {
			c := set.NewCandidate(styled.Sprintf("kandidaːt %d", j))
			for k := range c.Marks {
				c.Marks[k] = float64(k + 1)
			}
			in.Candidates = append(in.Candidates, c)
		}
		set.Inputs = append(set.Inputs, in)
	}
	return set
}

// edit changes the project's first document.
func edit(p *project.Project, change func(*tableau.Draft)) *project.Project {
	return p.WithSet(p.Tableaux[0].ID, p.Tableaux[0].Set.Edit(change))
}
