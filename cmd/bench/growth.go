package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/project"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
)

// growthRows time every analysis, import and export through the command line, at two sizes.
func growthRows() (all []row) {
	for _, j := range jobs() {
		if j.size == 0 {
			all = append(all, row{"Growth, " + j.name + ", which has one size: printing the version", steeper, j.once})
			continue
		}
		all = append(all, growthRow(j.name, j.size, j.of, j.growth, j.call))
	}
	all = slices.Concat(all, tableauFileRows(), documentFileRows(), publishingRows())
	return append(all, row{"Stop, the slowest of all analyses at three moments: 200 ms", target{most: 1}, (*bench).slowestStop})
}

// call writes the files for a size, and returns the arguments that work on them.
type call func(b *bench, n int) ([]string, error)

func growthRow(work string, size int, of string, growth target, c call) row {
	work = fmt.Sprintf("Growth, %s, %s %s: %s", work, styled.Integer(10*size), of, styled.Integer(size))
	return row{work, growth, func(b *bench) (m measurement, err error) {
		small, err := b.weighCall(c, size)
		if err != nil {
			return m, err
		}
		large, err := b.weighCall(c, 10*size)
		return measurement{
			ours: large.cpu, yardstick: small.cpu, unit: milliseconds, missed: growth.most > 0 && large.peak > growth.most*small.peak,
			result: strings.TrimSpace(fmt.Sprintf("peak %.0f MB beside %.0f. %s", large.peak, small.peak, opening(large.output))),
		}, err
	}}
}

// weighCall repeats a call that took under a second, and keeps the quicker, since short times vary most.
func (b *bench) weighCall(c call, n int) (process, error) {
	args, err := c(b, n)
	if err != nil {
		return process{}, err
	}
	first, err := b.weigh(args...)
	if err != nil || first.cpu > 1000 {
		return first, err
	}
	second, err := b.weigh(args...)
	second.cpu = min(first.cpu, second.cpu)
	return second, err
}

// opening returns the start of a report's first sentence, which follows its title.
func opening(report []byte) string {
	const most = 80
	_, rest, _ := strings.Cut(string(report), "=\n\n")
	line, _, _ := strings.Cut(rest, "\n")
	if letters := []rune(line); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return line
}

func (b *bench) inScratch(name string) string { return filepath.Join(b.scratch, name) }

func (b *bench) saved(p *project.Project) (string, error) {
	path := b.inScratch("made-up" + project.Extension)
	return path, os.WriteFile(path, project.Encode(p), 0o600)
}

func (j job) call(b *bench, n int) ([]string, error) {
	p, saved := j.at(n)
	path, err := b.saved(p)
	args := []string{j.name, path}
	for name, value := range saved.Settings {
		args = append(args, "--"+name+"="+value)
	}
	return args, err
}

func (j job) once(b *bench) (measurement, error) {
	idle, err := b.weigh("--version")
	if err != nil {
		return measurement{}, err
	}
	p, err := b.weighCall(j.call, 0)
	return measurement{ours: p.cpu, yardstick: idle.cpu, unit: milliseconds, result: fmt.Sprintf("peak %.0f MB. %s", p.peak, opening(p.output))}, err
}

// converting opens a project, and writes it in a format.
func converting(d data, format string) call {
	return func(b *bench, n int) ([]string, error) {
		path, err := b.saved(d(n))
		return []string{"convert", path, b.inScratch("converted"), "--to", format}, err
	}
}

func tableauFileRows() []row {
	const size = 10_000
	all := []row{growthRow("open and save a project", size, "candidates", linear, converting(candidateData, "harmonium"))}
	for _, f := range formats.Writable {
		all = append(all, growthRow("export "+f.Name, size, "candidates", linear, converting(candidateData, f.Name)),
			growthRow("import "+f.Name, size, "candidates", linear, func(b *bench, n int) ([]string, error) {
				files, _, err := formats.Write(f.Name, randomTableaux(n/10, 10), 0)
				if err != nil {
					return nil, err
				}
				path := b.inScratch("made-up" + f.Extension)
				return []string{"show", path, "--input", "1"}, os.WriteFile(path, files[0].Data, 0o600)
			}))
	}
	return all
}

// documentFileRows import each large kind of document for its cheapest analysis.
func documentFileRows() []row {
	importing := func(d data, command ...string) call {
		return func(b *bench, n int) ([]string, error) {
			made := d(n).Documents[0]
			path, text := b.inScratch("made-up.txt"), made.Text
			if text == "" {
				text = table.Join(append([][]string{made.Tables[0].Columns}, made.Tables[0].Rows()...))
			}
			return append(command, path), os.WriteFile(path, []byte(text), 0o600)
		}
	}
	return []row{
		growthRow("open and save a project", 100_000, "sentences", linear, converting(sentenceData, "harmonium")),
		growthRow("import", 10_000, "sentences", linear, importing(sentenceData, "count-words")),
		growthRow("import", 10_000, "words", linear, importing(wordData, "nonwords", "--presentations", "100")),
		growthRow("import", 2000, "pairs", linear, importing(pairData, "generalize")),
		growthRow("import", 10_000, "patterns", linear, importing(patternData, "train", "--passes", "1")),
		growthRow("import", 5000, "grammar rules", linear, importing(grammarData, "trees")),
	}
}

func publishingRows() (all []row) {
	for _, f := range export.Formats {
		size := 500
		if f.Name == "png" || f.Name == "svg" { // one picture holds only so much
			size = 20
		}
		if f.Name != "csv" { // which convert takes for the format of data
			all = append(all, growthRow("publish "+f.Name, size, "candidates", linear, converting(candidateData, f.Name)))
		}
	}
	return all
}

// slowestStop stops each job at its larger size, and times it by the clock until it returns.
func (b *bench) slowestStop() (measurement, error) {
	m, stopped := measurement{yardstick: 200, unit: milliseconds}, 0
	var slowest string
	for _, j := range jobs() {
		p, saved := j.at(10 * j.size)
		for _, after := range []time.Duration{5 * time.Millisecond, 50 * time.Millisecond, 250 * time.Millisecond} {
			ctx, stop := context.WithTimeout(context.Background(), after)
			start := time.Now()
			_, err := catalogue.Run(ctx, p, saved, nil)
			late := inMilliseconds(time.Since(start) - after)
			if stop(); err != nil && !errors.Is(err, context.DeadlineExceeded) {
				return m, fmt.Errorf("%s: %w", j.name, err)
			}
			if late < 0 {
				break
			}
			if stopped++; late > m.ours {
				m.ours, slowest = late, j.name
			}
		}
	}
	m.result = fmt.Sprintf("%d runs stopped; the slowest was of %s", stopped, cmp.Or(slowest, "none"))
	return m, nil
}
