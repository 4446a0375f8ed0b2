package main

import (
	"bytes"
	"embed"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed peers
var peers embed.FS

const milliseconds = "ms"

func inMilliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// process is a program's run from start to exit.
type process struct {
	// cpu is in milliseconds over all cores, so that using more of them gains nothing.
	cpu float64
	// peak is the most megabytes that were resident. Only [bench.weigh] sets it.
	peak   float64
	output []byte
}

func runProcess(program string, args ...string) (process, error) {
	var output, complaint bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &output, &complaint
	// Idle BLAS threads spin, which would be counted against SciPy.
	cmd.Env = append(os.Environ(), "OPENBLAS_NUM_THREADS=1")
	if err := cmd.Run(); err != nil {
		return process{}, fmt.Errorf("%s: %w %s", program, err, &complaint)
	}
	return process{cpu: inMilliseconds(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()), output: output.Bytes()}, nil
}

func (b *bench) harmonium(args ...string) (process, error) {
	return runProcess(b.CLI, append(args, "--json")...)
}

// weigh runs the command line under GNU time, since a child of this process would inherit its peak of memory.
func (b *bench) weigh(args ...string) (process, error) {
	path := b.inScratch("peak")
	p, err := runProcess("time", append([]string{"-f", "%M", "-o", path, b.CLI}, args...)...)
	if err != nil {
		return p, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return p, err
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	p.peak = kibibytes * 1024 / 1e6
	return p, err
}

func (b *bench) praat(script string, args ...string) (process, error) {
	return b.peer(script, b.Praat, []string{"--no-pref-files", "--run"}, args)
}

// python gives a script the tableaux as JSON, so that both sides work on the same reading of the file.
func (b *bench) python(script, tableaux string) (process, error) {
	shown := filepath.Join(b.scratch, "tableaux.json")
	if _, err := runProcess(b.CLI, "show", tableaux, "--out", shown); err != nil {
		return process{}, err
	}
	return b.peer(script, b.Python, nil, []string{shown, fmt.Sprint(b.Runs)})
}

func (b *bench) peer(script, program string, options, args []string) (process, error) {
	text, err := peers.ReadFile("peers/" + script)
	if err != nil {
		return process{}, err
	}
	path := filepath.Join(b.scratch, script)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return process{}, err
	}
	return runProcess(program, slices.Concat(options, []string{path}, args)...)
}

// side starts one side's process. Its run, counted from 1, serves as a seed.
type side func(run int) (process, error)

// alternate runs the two sides in turn, so that a busy moment costs both alike, and compares their medians.
func (b *bench) alternate(ours, theirs side) (m measurement, processes [2][]process, err error) {
	for run := 1; run <= b.Runs; run++ {
		for i, start := range []side{ours, theirs} {
			p, err := start(run)
			if err != nil {
				return m, processes, err
			}
			processes[i] = append(processes[i], p)
		}
	}
	cpu := func(p process) (float64, error) { return p.cpu, nil }
	m.ours, m.yardstick, err = medians(processes, cpu, cpu)
	m.unit = milliseconds
	return m, processes, err
}

// medians returns the median of some number over each side's processes.
func medians(processes [2][]process, ours, theirs func(process) (float64, error)) (float64, float64, error) {
	var middle [2]float64
	for i, number := range []func(process) (float64, error){ours, theirs} {
		all := make([]float64, len(processes[i]))
		for run, p := range processes[i] {
			var err error
			if all[run], err = number(p); err != nil {
				return 0, 0, err
			}
		}
		middle[i] = median(all)
	}
	return middle[0], middle[1], nil
}

// quickest times some work within this process, in milliseconds on the clock.
func (b *bench) quickest(work func() error) (float64, error) {
	best := math.Inf(1)
	for range b.Runs {
		runtime.GC()
		start := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		best = min(best, inMilliseconds(time.Since(start)))
	}
	return best, nil
}

// allocated counts all the megabytes that some work allocates, which bounds the peak and does not vary from run to run.
func allocated(work func() error) (float64, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / 1e6, err
}
