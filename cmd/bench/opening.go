package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"harmonium/engine/analysis/exchange"
	"harmonium/engine/formats"
	"harmonium/engine/ot/tableau"
	"harmonium/engine/project"
	"harmonium/engine/styled"
)

func openingRows() []row {
	all := []row{
		{"Open the metrics grammar and print it: Praat, open only", target{faster: 2}, (*bench).openAndPrint},
		{"Open the metrics grammar, reading alone: Praat", target{faster: 2}, (*bench).readAlone},
	}
	aboutTen := target{most: 12}
	for _, format := range []string{"otsoft", "praat", "xlsx", projectFormat} {
		for _, cost := range []cost{{"time", milliseconds, (*bench).openingTime}, {"memory", "MB", (*bench).openingMemory}} {
			all = append(all, row{fmt.Sprintf("Open ten times the rows, %s, %s", format, cost.name), aboutTen, func(b *bench) (measurement, error) {
				return b.grow(format, cost)
			}})
		}
	}
	return all
}

// praatOpening is what open.praat prints.
type praatOpening struct {
	Milliseconds float64
	Candidates   int
}

func (b *bench) praatOpens(int) (process, error) {
	return b.praat("open.praat", b.file(metricsGrammar))
}

func (m *measurement) compareSizes(ours, praat int) {
	m.result, m.wrong = fmt.Sprintf("%d candidates; Praat %d", ours, praat), ours != praat
}

func (b *bench) openAndPrint() (measurement, error) {
	m, processes, err := b.alternate(func(int) (process, error) { return b.harmonium("show", b.file(metricsGrammar)) }, b.praatOpens)
	if err != nil {
		return m, err
	}
	var shown struct {
		Tableaux []struct{ Candidates []struct{} }
	}
	if err := json.Unmarshal(processes[0][0].output, &shown); err != nil {
		return m, err
	}
	candidates := 0
	for _, t := range shown.Tableaux {
		candidates += len(t.Candidates)
	}
	var praat praatOpening
	err = json.Unmarshal(processes[1][0].output, &praat)
	m.compareSizes(candidates, praat.Candidates)
	return m, err
}

// readAlone leaves out both programs' start-up, which is most of Praat's time.
func (b *bench) readAlone() (measurement, error) {
	m := measurement{unit: milliseconds}
	var praat praatOpening
	for run := range b.Runs {
		p, err := b.praatOpens(run)
		if err != nil {
			return m, err
		}
		if err := json.Unmarshal(p.output, &praat); err != nil {
			return m, err
		}
		if run == 0 || praat.Milliseconds < m.yardstick {
			m.yardstick = praat.Milliseconds
		}
	}
	var candidates int
	var err error
	m.ours, candidates, err = b.openingTime(b.file(metricsGrammar))
	m.compareSizes(candidates, praat.Candidates)
	return m, err
}

// cost is something that opening a file takes.
type cost struct {
	name, unit string
	of         func(b *bench, path string) (amount float64, candidates int, err error)
}

func open(path string) (candidates int, err error) {
	opened, err := exchange.OpenPaths(formats.Options{}, path)
	if err != nil {
		return 0, err
	}
	return opened.Project.Tableaux[0].Set.Size(), nil
}

func (b *bench) openingTime(path string) (ms float64, candidates int, err error) {
	ms, err = b.quickest(func() (err error) {
		candidates, err = open(path)
		return err
	})
	return ms, candidates, err
}

func (*bench) openingMemory(path string) (megabytes float64, candidates int, err error) {
	megabytes, err = allocated(func() (err error) {
		candidates, err = open(path)
		return err
	})
	return megabytes, candidates, err
}

func (b *bench) grow(format string, c cost) (measurement, error) {
	const small, large = 15_000, 150_000
	m := measurement{unit: c.unit, result: fmt.Sprintf("%d candidates beside %d", large, small)}
	for rows, amount := range map[int]*float64{small: &m.yardstick, large: &m.ours} {
		path, err := b.madeUp(format, rows)
		if err != nil {
			return m, err
		}
		var candidates int
		if *amount, candidates, err = c.of(b, path); err != nil {
			return m, err
		}
		m.wrong = m.wrong || candidates != rows
	}
	return m, nil
}

const projectFormat = "harmonium"

// madeUp returns the path of a file of random tableaux.
func (b *bench) madeUp(format string, rows int) (string, error) {
	path := filepath.Join(b.scratch, fmt.Sprintf("%d.%s", rows, format))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	set := randomTableaux(rows/10, 10)
	if format == projectFormat {
		return path, project.Save(path, project.New("", set))
	}
	files, _, err := formats.Write(format, set, 0)
	if err != nil {
		return "", err
	}
	return path, project.WriteFile(path, files[0].Data)
}

func randomTableaux(inputs, perInput int) *tableau.Set {
	const constraints = 12
	random := rand.New(rand.NewPCG(1, 1))
	set := &tableau.Set{Languages: []tableau.Language{tableau.NewLanguage(tableau.FirstLanguage, constraints)}}
	for k := range constraints {
		set.Constraints = append(set.Constraints, tableau.NewConstraint(styled.Sprintf("C%d", k+1)))
	}
	for i := range inputs {
		in := &tableau.Input{ID: tableau.NewID(), Form: styled.Sprintf("ʃa%06d", i), Weight: 1}
		for j := range perInput {
			c := set.NewCandidate(styled.Sprintf("%s.%d", in.Form, j))
			for k := range c.Marks {
				c.Marks[k] = float64(random.IntN(3))
			}
			c.Attest(0).Winner = j == 0
			in.Candidates = append(in.Candidates, c)
		}
		set.Inputs = append(set.Inputs, in)
	}
	return set
}
