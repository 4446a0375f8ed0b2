package main

import (
	"context"
	"encoding/json"
	"fmt"

	"harmonium/engine/formats"
	"harmonium/engine/ot/maxent"
)

func maxEntRows() []row {
	var all []row
	for _, data := range [][2]string{
		{"Hungarian", "otsoft_hungarian_wug.txt"}, {"Shona", "df_Shona.csv"}, {"Finnish compounds", "megt_finnish_compounds.csv"},
	} {
		all = append(all, row{"MaxEnt fit alone, " + data[0] + ": SciPy’s L-BFGS-B", target{faster: 2}, func(b *bench) (measurement, error) {
			return b.fit(b.file(data[1]))
		}})
	}
	return all
}

// fit times the fit without a prior, and without reading the file on either side.
func (b *bench) fit(file string) (measurement, error) {
	m := measurement{unit: milliseconds}
	p, err := b.python("maxent.py", file)
	if err != nil {
		return m, err
	}
	var peer struct{ Milliseconds, LogLikelihood float64 }
	if err := json.Unmarshal(p.output, &peer); err != nil {
		return m, err
	}
	reading, err := formats.ReadPaths(formats.Options{}, file)
	if err != nil {
		return m, err
	}
	data, model := reading.Set.Data(0), (*maxent.Model)(nil)
	if m.ours, err = b.quickest(func() (err error) {
		model, err = maxent.Fit(context.Background(), data, maxent.Settings{})
		return err
	}); err != nil {
		return m, err
	}
	// SciPy stops a little short of the optimum, but a large lead would mean that the two fit different things.
	const behind, ahead = 1e-4, 0.1
	lead := model.LogLikelihood - peer.LogLikelihood
	m.yardstick, m.wrong = peer.Milliseconds, lead < -behind || lead > ahead
	m.result = fmt.Sprintf("log likelihood %.4f; SciPy’s %.4f", model.LogLikelihood, peer.LogLikelihood)
	return m, nil
}
