package export

import (
	"fmt"
	"slices"
	"strings"

	"harmonium/engine/report"
	"harmonium/engine/report/figure"
	"harmonium/engine/styled"
)

// dialect is a kind of LaTeX.
type dialect struct{ tipa, otTableau bool }

type latexWriter struct {
	dialect
	pictures
	body  strings.Builder
	level int
	// headed says that the last block was a heading or a caption.
	headed bool
	// needs has the packages that the text has used.
	needs map[string]bool
	// missing has the letters that no package or embedded font supplies.
	missing []string
}

// packages are in the order of loading: arydshln must follow the other table packages.
var packages = []string{
	"[tone]{tipa}", "{amssymb}", "{pifont}", "{graphicx}", "{xcolor}", "{tikz}", "[normalem]{ulem}",
	"{array}", "{booktabs}", "{longtable}", "{colortbl}", "{arydshln}", "[notipa]{ot-tableau}",
}

func (d dialect) write(r report.Report, o Options) ([]byte, error) {
	w := &latexWriter{dialect: d, level: headingLevel(r), needs: map[string]bool{}}
	w.pictures = pictures{o.style(), w.tikz}
	walk(forPaper(document(r), w.style), w)
	missing := strings.Join(w.missing[:min(len(w.missing), 12)], " ")
	if d.tipa && missing != "" {
		return nil, fmt.Errorf("TIPA has no symbol for %s: choose LaTeX with Unicode", missing)
	}
	compile, preamble := "XeLaTeX or LuaLaTeX", []string{`\usepackage{fontspec}`, `\setmainfont{Charis SIL}`}
	if d.tipa {
		compile, preamble = "pdfLaTeX", []string{`\usepackage[T1]{fontenc}`, `\usepackage{lmodern}`}
	}
	for _, name := range packages {
		if w.needs[name[strings.Index(name, "{")+1:len(name)-1]] {
			preamble = append(preamble, `\usepackage`+name)
		}
	}
	if w.needs["tipa"] {
		preamble = append(preamble, `\DeclareFontFamilySubstitution{T3}{lmr}{cmr}`) // or bold and italic IPA come out plain
	}
	if missing != "" {
		preamble = append(preamble, "% Choose a font that has these letters: "+missing)
	}
	if o.Fragment {
		return fmt.Appendf(nil, "%% For %s, with this in the preamble:\n%% %s\n%s", compile, strings.Join(preamble, "\n% "), strings.TrimSuffix(w.body.String(), "\n")), nil
	}
	return fmt.Appendf(nil, `%% Compile with %s.
\documentclass[11pt,a4paper]{article}
\usepackage[margin=2cm]{geometry}
%s
\setlength{\parindent}{0pt}
\setlength{\parskip}{1.2ex}
\raggedright
\begin{document}

%s\end{document}
`, compile, strings.Join(preamble, "\n"), &w.body), nil
}

func (w *latexWriter) printf(format string, args ...any) { fmt.Fprintf(&w.body, format, args...) }

func (w *latexWriter) need(names ...string) {
	for _, name := range names {
		w.needs[name] = true
	}
}

func (w *latexWriter) prose(as role, text styled.Text) {
	opens := as <= heading || as == caption
	if opens && !w.headed && w.body.Len() > 0 {
		// A longtable invites a page break before it. This offers a better one before its caption.
		w.printf(`\vskip 0pt plus 9\baselineskip\penalty-200\vskip 0pt plus -9\baselineskip` + "\n")
	}
	w.headed = opens
	section := `\section*{%s}`
	if as == heading && w.level == 2 {
		section = `\subsection*{%s}`
	}
	w.printf([...]string{
		title: `{\LARGE\bfseries %s\par}`, chapter: section, heading: section, lead: `{\large %s\par}`,
		paragraph: "%s", note: `{\footnotesize %s\par}`, caption: `\medskip\noindent\textbf{%s}\par\nopagebreak`,
	}[as]+"\n\n", w.lines(text, `\newline `))
}

// latexRow ends a row. A bracket or a star at its start would be read as part of the row before.
func latexRow(cells []string) string {
	row := strings.Join(cells, " & ")
	if start := strings.TrimLeft(row, " "); start != "" && strings.ContainsRune("[*(", rune(start[0])) {
		row = "{}" + row
	}
	return row + ` \\`
}

func (w *latexWriter) table(t report.Table) {
	w.need("array", "booktabs", "longtable")
	w.headed = false
	g := figure.WrappedTableGrid(t, w.style, paperRoom)
	// Fixed widths line the heads up with the rows on LaTeX's first run. A narrow table has some slack for a wider font.
	line, scale, spec := max(g.Width()*1.001, paperRoom/1.12), shrink(g.Width()), ""
	for i, column := range t.Columns {
		ragged := `\raggedright`
		if column.Numeric {
			ragged = `\raggedleft`
		}
		spec += fmt.Sprintf(`>{%s\arraybackslash}p{\dimexpr%.4f\linewidth-2\tabcolsep\relax}`, ragged, (g.Edges[i+1]-g.Edges[i])/line) + "\n  "
	}
	row := func(texts []styled.Text, style styled.Style) string {
		cells := make([]string, len(texts))
		for i, text := range texts {
			cells[i] = w.lines(text.With(style), `\newline `)
		}
		return latexRow(cells)
	}
	w.printf(`{\fontsize{%s}{%s}\selectfont\setlength{\tabcolsep}{%spt}\renewcommand{\arraystretch}{1.15}\setlength{\LTpre}{1ex}`+"\n"+`\begin{longtable}[l]{%s}`+"\n",
		decimal(9*scale), decimal(11.5*scale), decimal(5*scale), strings.TrimSpace(spec))
	heads, rows := grid(t)
	if w.printf("\\toprule\n"); heads != nil {
		w.printf("%s\n\\midrule\n\\endhead\n", row(heads, styled.Bold))
	}
	for i, cells := range rows {
		if w.printf("%s", row(cells, 0)); len(rows) <= figure.ShortTable && i < len(rows)-1 {
			w.printf("*") // no page break here
		}
		w.printf("\n")
	}
	w.printf("\\bottomrule\n\\end{longtable}}\n\n")
}

// rowsToAPage fit on a sheet, and are as many as ot-tableau can letter.
const rowsToAPage = 26

func (w *latexWriter) tableau(t report.Tableau) {
	w.need("graphicx")
	w.headed = false
	g := figure.TableauGrid(t, w.style, paperRoom)
	parts := slices.Collect(slices.Chunk(t.Rows, rowsToAPage))
	if parts == nil {
		parts = append(parts, nil)
	}
	for i, rows := range parts {
		if i > 0 {
			t.Caption = continued
		}
		if t.Rows = rows; t.Caption != "" {
			w.printf("\\noindent %s\\par\\nopagebreak\\smallskip\n", w.lines(t.Caption, `\newline `))
		}
		// The box shrinks the tableau only if it is wider than the line.
		w.printf(`\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\renewcommand{\arraystretch}{1.3}\setlength{\arrayrulewidth}{0.6pt}%%` + "\n")
		if w.otTableau && len(t.Columns) > 0 {
			w.packageTableau(t, g)
		} else {
			w.tabular(t, g)
		}
		if t.Note != "" && i == len(parts)-1 {
			w.printf("\\par\\nopagebreak\\smallskip\\noindent{\\footnotesize %s}\n", w.lines(styled.Literal(t.Note), `\newline `))
		}
		w.printf("\\par\\bigskip\n\n")
	}
}

// columnSpec describes the columns after the candidates.
func (w *latexWriter) columnSpec(t report.Tableau) string {
	spec := ""
	for i, column := range t.Columns {
		if i > 0 {
			if spec += [...]string{report.Solid: "|", report.Dashed: ":", report.Double: "||"}[column.Left]; column.Left == report.Dashed {
				w.need("colortbl", "arydshln") // loaded later, colortbl would erase the lines
			}
		}
		spec += "c"
	}
	return spec
}

func (w *latexWriter) head(g *figure.Grid, column int) string {
	size, upright := g.HeadStyle()
	head := w.lines(styled.Join(g.Head(column), "\n"), `\\{}`)
	switch {
	case len(g.Head(column)) > 1 && upright:
		head = `\shortstack[l]{` + head + "}"
	case len(g.Head(column)) > 1:
		head = `\shortstack{\rule{0pt}{2.4ex}` + head + "}"
	}
	if upright {
		head = `\rotatebox{90}{` + head + `\,}`
	}
	if size < figure.FormSize {
		head = `{\small ` + head + "}"
	}
	return head
}

func (w *latexWriter) input(t report.Tableau) string {
	if t.Gloss == "" {
		return w.inline(t.Input)
	}
	return w.inline(t.Input) + `{\small` + w.inline(" "+gloss(t)) + "}"
}

func (w *latexWriter) hand(h report.Hand) string {
	if !h.Alert() {
		return w.inline(styled.Text(h.Symbol()))
	}
	w.need("xcolor")
	return `\textcolor[HTML]{` + hex(w.style.Alert) + "}{" + w.inline(styled.Text(h.Symbol())) + "}"
}

func (w *latexWriter) tabular(t report.Tableau, g *figure.Grid) {
	spec, corner := `|r@{\hspace{4pt}}l|`, `\multicolumn{2}{|l|}`
	if len(t.Columns) > 0 {
		spec, corner = spec+"|"+w.columnSpec(t)+"|", `\multicolumn{2}{|l||}`
	}
	heads, weights := []string{corner + "{" + w.input(t) + "}"}, []string{corner + "{}"}
	for i, column := range t.Columns {
		heads, weights = append(heads, w.head(g, i)), append(weights, w.inline(column.Weight))
	}
	w.printf("\\begin{tabular}{%s}\n\\hline\n%s", spec, latexRow(heads))
	if g.Weighted {
		w.printf("\n%s", latexRow(weights))
	}
	w.printf(" \\hline\\hline\n")
	for _, row := range t.Rows {
		cells := []string{w.hand(row.Hand), w.inline(styled.Text(row.Label) + " " + row.Form)}
		for _, cell := range row.Cells {
			shade := ""
			if cell.Shaded {
				w.need("colortbl")
				shade = `\cellcolor[gray]{0.9}`
			}
			cells = append(cells, shade+w.inline(cell.Text))
		}
		w.printf("%s \\hline\n", latexRow(cells))
	}
	w.printf("\\end{tabular}}\n")
}

// packageTableau uses ot-tableau's starred commands, which leave text as it is
// whatever the package's options, and shades by hand, since its own shading ignores strata.
func (w *latexWriter) packageTableau(t report.Tableau, g *figure.Grid) {
	w.need("ot-tableau")
	if len(t.Rows) > 0 && len(t.Rows[0].Label) > 2 && strings.HasSuffix(t.Rows[0].Label, "a.") {
		w.printf(`\renewcommand*{\rowletter}{\stepcounter{tableaurow}%s\alph{tableaurow}. }%%`+"\n", w.inline(styled.Text(strings.TrimSuffix(t.Rows[0].Label, "a."))))
	}
	w.printf("\\begin{tableau}{%s}\n\\inp{%s}", w.columnSpec(t), w.input(t))
	for i := range t.Columns {
		w.printf(` \const*{%s}`, w.head(g, i))
	}
	if g.Weighted {
		w.printf(" \\\\\n\\inp{}")
		for _, column := range t.Columns {
			w.printf(` \const*{%s}`, w.inline(column.Weight))
		}
	}
	for _, row := range t.Rows {
		hand := ""
		if row.Hand == report.Wins {
			hand = `[\Optimal]`
		} else if row.Hand != report.NoHand {
			hand = "[{" + w.hand(row.Hand) + "}]"
		}
		w.printf("\n\\cand*%s{%s}", hand, w.inline(row.Form))
		for _, cell := range row.Cells {
			// \vio expands its argument, which only plain marks survive.
			if text := w.inline(cell.Text); strings.ContainsAny(text, `\{$`) || strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
				w.printf(` \vio{}%s`, text)
			} else {
				w.printf(` \vio{%s}`, text)
			}
			if cell.Shaded {
				w.printf(`\ShadeTheCell`)
			}
		}
	}
	w.printf("\n\\end{tableau}}\n")
}
