package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"golang.org/x/term"

	"harmonium/engine/analysis"
)

// watch runs something that Ctrl-C stops, and that shows its progress if standard error is a terminal.
func watch[T any](run func(context.Context, *analysis.Control) (T, error)) (T, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process outright
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return run(ctx, nil)
	}
	var line progressLine
	defer line.set("")
	return run(ctx, analysis.NewControl(0, line.show))
}

// progressLine is a line of the terminal that is written over and over.
type progressLine struct{ width int }

func (l *progressLine) show(p analysis.Progress) {
	if p.Fraction < 0 {
		l.set(p.Status)
		return
	}
	const cells = 20
	filled := int(min(p.Fraction, 1) * cells)
	l.set(fmt.Sprintf("[%-*s] %3.0f%%  %s", cells, strings.Repeat("=", filled), 100*p.Fraction, p.Status))
}

// set rubs out with spaces, which every terminal understands.
func (l *progressLine) set(text string) {
	runes := []rune(text)
	if columns, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && columns > 0 {
		runes = runes[:min(len(runes), columns-1)]
	}
	if l.width > 0 || len(runes) > 0 {
		fmt.Fprintf(os.Stderr, "\r%-*s\r", l.width, string(runes))
	}
	l.width = len(runes)
}
