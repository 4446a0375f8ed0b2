// Command bench times Harmonium beside its peers, Praat and SciPy, on the same
// machine in the same run. It checks that both reach the same result, and
// prints one table of targets and ratios.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"

	"harmonium/engine/reference"
)

// bench has what the rows need.
type bench struct {
	CLI    string `required:"" type:"existingfile" help:"The harmonium-cli to time."`
	Window string `required:"" type:"existingfile" help:"The harmonium to time."`
	Empty  string `required:"" type:"existingfile" help:"The empty Fyne window to time it beside."`
	Praat  string `default:"praat" env:"PRAAT" help:"The Praat program."`
	Python string `default:"/usr/bin/python3" env:"PYTHON" help:"A Python that has SciPy."`
	Runs   int    `default:"5" help:"How often to time each side."`
	Only   string `help:"Measure only the rows whose work contains this text."`

	data, scratch string
}

// row is one line of the table.
type row struct {
	work    string
	target  target
	measure func(*bench) (measurement, error)
}

// rows lists the table from top to bottom. To add to it, write a function that returns rows.
func rows() []row {
	return slices.Concat(windowRows(), learningRows(), typologyRows(), maxEntRows(), contenderRows(), syllableRows(), parserRows(), networkRows(), morphologyRows(), phonotacticRows(), sentenceRows(), openingRows(), growthRows())
}

// target bounds the ratio of a measurement. The zero target is for a row that only informs.
type target struct {
	// faster is the least ratio of the yardstick to Harmonium; most is the greatest ratio the other way round.
	faster, most float64
}

// measurement is Harmonium's cost beside that of a yardstick: a peer, or itself on less work.
type measurement struct {
	ours, yardstick float64
	// unit follows the numbers: "ms", "MB".
	unit string
	// result says what was reached, and wrong that it is not what it should be.
	result string
	wrong  bool
	// missed is set if something besides the ratio falls short.
	missed bool
}

func (t target) judge(m measurement) (wanted, measured string, met bool) {
	if t == (target{}) && m.ours > m.yardstick {
		return "none", fmt.Sprintf("%.2f×", m.ours/m.yardstick), true
	}
	if t.most > 0 {
		return fmt.Sprintf("at most %g×", t.most), fmt.Sprintf("%.2f×", m.ours/m.yardstick), m.ours <= t.most*m.yardstick && !m.missed
	}
	if wanted = "none"; t.faster > 0 {
		wanted = fmt.Sprintf("%g× faster", t.faster)
	}
	return wanted, fmt.Sprintf("%.1f× faster", m.yardstick/m.ours), m.yardstick >= t.faster*m.ours
}

func main() {
	debug.SetGCPercent(400) // as in harmonium-cli, for the rows that are timed in this process
	var b bench
	call := kong.Parse(&b, kong.Description("Times Harmonium beside Praat and SciPy."))
	call.FatalIfErrorf(b.run())
}

func (b *bench) run() (err error) {
	if b.data = os.Getenv(reference.Variable); b.data == "" {
		return fmt.Errorf("set %s to the directory of reference data", reference.Variable)
	}
	if b.data, err = filepath.Abs(b.data); err != nil {
		return err
	}
	if b.Runs < 1 {
		return errors.New("--runs must be at least 1")
	}
	if b.scratch, err = os.MkdirTemp("", "harmonium-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Work\tHarmonium\tYardstick\tMeasured\tTarget\tVerdict\tResult")
	short := 0
	for _, r := range rows() {
		if !strings.Contains(strings.ToLower(r.work), strings.ToLower(b.Only)) {
			continue
		}
		fmt.Fprintln(os.Stderr, r.work, "…")
		start := time.Now()
		cells, ok := r.cells(b)
		fmt.Fprintf(os.Stderr, "    %s (%.1f s)\n", strings.Join(cells[1:], "  "), time.Since(start).Seconds())
		if fmt.Fprintln(table, strings.Join(cells, "\t")); !ok {
			short++
		}
	}
	if err := table.Flush(); err != nil || short == 0 {
		return err
	}
	return fmt.Errorf("rows that fall short: %d", short)
}

func (r row) cells(b *bench) (cells []string, ok bool) {
	m, err := r.measure(b)
	if err != nil {
		return []string{r.work, "", "", "", "", "NOT RUN", strings.Join(strings.Fields(err.Error()), " ")}, false
	}
	wanted, measured, met := r.target.judge(m)
	verdict := "met"
	switch {
	case m.wrong:
		verdict = "WRONG"
	case !met:
		verdict = "MISSED"
	case r.target == target{}:
		verdict = ""
	}
	amount := func(x float64) string { return fmt.Sprintf("%.2f %s", x, m.unit) }
	return []string{r.work, amount(m.ours), amount(m.yardstick), measured, wanted, verdict, m.result}, met && !m.wrong
}

// file returns the path of a reference file of tableaux.
func (b *bench) file(name string) string {
	return filepath.Join(b.data, "tableaux", filepath.FromSlash(name))
}
