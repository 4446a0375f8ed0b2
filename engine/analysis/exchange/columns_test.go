package exchange_test

import (
	"strings"
	"testing"

	"harmonium/engine/analysis"
	"harmonium/engine/analysis/catalogue"
	"harmonium/engine/analysis/exchange"
	"harmonium/engine/document"
	"harmonium/engine/formats"
	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/projects"
)

func kindOf(kind document.Kind) *analysis.Kind { return catalogue.Library(nil).Kind(kind) }

// written gives a table's rows on one line.
func written(t document.Table) string {
	var rows []string
	for _, row := range t.Filled() {
		rows = append(rows, strings.TrimRight(strings.Join(row, "|"), "|"))
	}
	return strings.Join(rows, " / ")
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const words, pairs, tagged = "cat|12 / dog|5", "go|went / see|saw", "go|went||||V;PST / see|saw||||V;PST"
	for _, c := range []struct {
		kind             document.Kind
		text, want, note string
	}{
		{document.Words, "Word,Frequency\ncat,12\ndog,5\n", words, ""},
		{document.Words, "cat\t12\ndog\t5\n", words, ""},
		{document.Words, "\n\n;FREQ;word\n;12;cat\n;;\n;5;dog\n", words, ""},
		{document.Words, "#word\tfreq\ncat\t12\ndog\t5\n", words, ""},
		{document.Words, "```csv\nWord,Frequency\ncat,12\ndog,5\n```\n", words, ""},
		{document.Words, ",Word,Frequency\n1,cat,12\n2,dog,5\n", words, "left out: A"},
		{document.Words, "Mot,Fréquence\ncat,12\ndog,5\n", words, "Row 1 of a.csv was taken for headings"},
		{document.Words, "Pets,\n,\nWord,Frequency\ncat,12\ndog,5\n", words, "above row 3"},
		{document.Words, "Pets\nWord,Frequency\ncat,12\ndog,5\n", words, "above row 2"},
		{document.Words, "Words\n\ncat,12\ndog,5\n", words, "above row 3"},
		{document.Words, "cat,12\ndog,1.125\nant,0.5\n", "cat|12 / dog|1.125 / ant|0.5", ""},
		{document.Words, "Pets\n\ncat,12\ndog,5\n", words, "above row 3"},
		{document.Words, "# Pets, counted\n# in May\ncat,12\ndog,5\n", words, "above row 3"},
		{document.Words, "Item,Measures,\nWord,Frequency,Rating\ncat,12\ndog,5\n", words, "above row 2"},
		{document.Words, "Pets\n\nWord\ncat\ndog\n", "cat / dog", "above row 3"},
		{document.Words, "cat,12\ndog,5\nTotal,17\n", words, "is a total"},
		{document.Words, "Word;Rating\ncat;4,5\ndog;1,25\n", "cat||4.5 / dog||1.25", ""},
		// These only look like titles, headings and totals.
		{document.Words, "cat,12\ndog,5\ntotal,3\n", words + " / total|3", ""},
		{document.Words, "ant\ncat,12\ndog,5\n", "ant / " + words, ""},
		{document.Words, "ant,n/a\ncat,12\ndog,5\n", "ant|n/a / " + words, ""},
		{document.Words, "form,NA\ncat,12\ndog,5\n", "form|NA / " + words, ""},
		{document.Words, "ant,#DIV/0!\ncat,12\ndog,5\n", "ant|#DIV/0! / " + words, ""},
		{document.Words, "ant,few,2\ncat,12,3\ndog,5,4\n", "ant|few|2 / cat|12|3 / dog|5|4", ""},
		{document.Words, "word,7\ncat,12\ndog,5\n", "word|7 / " + words, ""},
		{document.Words, "cat\nword\ndog\n", "cat / word / dog", ""},
		{document.Words, "cat\n\nword\n\ndog\n", "cat / word / dog", ""},
		{document.Words, "#bl\n#bn\n", "#bl / #bn", ""},
		{document.Pairs, "past,present\nwent,go\nsaw,see\n", pairs, ""},
		{document.Pairs, "Verbs\ngo,went\nsee,saw\n", pairs, "above row 2"},
		{document.Pairs, "present,presented\ngo,went\nsee,saw\n", pairs, "taken for headings"},
		{document.Pairs, "go,went\npresent,past\n", "go|went / present|past", ""},
		{document.Pairs, "lemma,form,tag\ngo,went,V;PST\nsee,saw,V;PST\n", tagged, ""},
		{document.Pairs, "go,went,V;PST\nsee,saw,V;PST\n", tagged, ""},
		{document.Pairs, "# Verbs\ngo;went;\"V;PST\"\nsee;saw;\"V;PST\"\n", tagged, ""},
		{document.Wugs, "glid\tgled\tV;PST\t4,5\n", "glid|gled|4.5", ""},
		{document.Patterns, "name,a,target\nx,1,0\ny,2,1\nTotal,3,1\n", "x|1|0 / y|2|1", ""},
	} {
		im, err := exchange.Import(kindOf(c.kind), "", nil, file("a.csv", c.text))
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		got, notes := written(im.Documents[0].Tables[0]), strings.Join(im.Notes, " ")
		if got != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q gives %q, with the notes %q", c.text, got, notes)
		}
	}
}

func TestTablesThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "it is empty",
		"Base,Derived\n":               "no rows of data",
		"go\twent\t1.200\nbe\twas\t30": "in “1.200” the sign may mark thousands or decimals",
		"go\nsee\n":                    "no column was found for “Derived”",
		"go\twent\t1,200\nbe\twas\t3":  "row 1, column 3 (C): in “1,200” the sign may mark thousands or decimals",
	} {
		if _, err := exchange.Import(kindOf(document.Pairs), "", nil, file("a.csv", text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
	if _, err := exchange.ReadOwn(kindOf(document.Pairs), file("a.csv", "go,went\n"), file("b.ill", "kd\n")); err == nil {
		t.Error("a plain table’s companion was passed over in silence")
	}
}

func TestAListWithoutHeadingsMayHaveATitleAndATotal(t *testing.T) {
	d := open(t, file("LearningData.txt", "# Onsets\nB L\t12\nK\t5\nTotal\t17\n")).Project.Documents[0]
	if got := written(d.Tables[0]); got != "B L|12 / K|5" {
		t.Errorf("got %q", got)
	}
}

func TestColumnsCanBeNamed(t *testing.T) {
	im, err := exchange.Import(kindOf(document.Pairs), "", []string{"derived", "", "base"}, file("a.csv", "went,x,go\n"))
	if err != nil || written(im.Documents[0].Tables[0]) != "go|went" {
		t.Errorf("got %v, %v", im, err)
	}
}

// samples has every kind's starter, and the documents of the lessons.
func samples(tb testing.TB) (all []*document.Document) {
	for _, kind := range catalogue.Kinds {
		all = append(all, kind.New())
	}
	for _, example := range projects.All() {
		p, err := projects.Open(example.File)
		if err != nil {
			tb.Fatal(err)
		}
		for _, d := range p.Documents {
			d, _ = catalogue.Library(p).Unbundle(d)
			all = append(all, d)
		}
	}
	return all
}

// exported returns the start of a table, and the CSV that its editor exports.
func exported(tb testing.TB, kind document.Kind, t document.Table) (document.Table, formats.File) {
	t = t.Splice(min(t.Len(), 300), t.Len())
	csv, _ := export.ByName("csv")
	blocks := catalogue.Content(nil, &document.Document{Kind: kind, Tables: []document.Table{t}}, document.MaxRows)
	data, err := export.Write(csv, report.Report{Blocks: blocks}, export.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return t, formats.File{Name: "a.csv", Data: data}
}

func TestExportedTablesImportUnchanged(t *testing.T) {
	words := kindOf(document.Words).New()
	odd := words.WithTable(words.Tables[0].Append([]string{"=cmd", "", "-1", "<b>, \"x\"; y"}, []string{"-en", "3", "", "'@z"}))
	patterns := kindOf(document.Patterns).New()
	named := patterns.WithTable(patterns.Tables[0].SpliceColumns(0, 0, "name").WithCell(0, 0, "0,0").WithCell(1, 0, "01"))
	for _, d := range append(samples(t), odd, named) {
		for i, sheet := range kindOf(d.Kind).Sheets {
			if d.Table(sheet.Name).Len() == 0 {
				continue
			}
			want, f := exported(t, d.Kind, d.Table(sheet.Name))
			kind := kindOf(d.Kind)
			if i > 0 {
				kind = &analysis.Kind{Kind: d.Kind, Sheets: []analysis.Sheet{sheet}}
			}
			im, err := exchange.Import(kind, "", nil, f)
			if err != nil {
				t.Errorf("%s, %s: %v", d.Name, sheet.Name, err)
				continue
			}
			got := im.Documents[0].Table(sheet.Name)
			for column, name := range want.Columns {
				for row := range max(want.Len(), got.Len()) {
					if a, b := want.Cell(row, column), got.Cell(row, got.Column(name)); strings.ReplaceAll(a, "−", "-") != strings.ReplaceAll(b, "−", "-") {
						t.Errorf("%s, %s, row %d, %s: %q came back as %q", d.Name, sheet.Name, row+1, name, a, b)
						break
					}
				}
			}
		}
	}
}

// FuzzImport reads any text as any kind, and sums it up as the editor would.
func FuzzImport(f *testing.F) {
	seeded := map[document.Kind]bool{}
	for _, d := range samples(f) {
		for i, kind := range catalogue.Kinds {
			if kind.Kind != d.Kind || seeded[d.Kind] {
				continue
			}
			if seeded[d.Kind] = d.Text != ""; seeded[d.Kind] {
				f.Add(uint8(i), d.Text)
			} else if t := d.Table(kind.Sheets[0].Name); t.Len() > 0 {
				_, file := exported(f, d.Kind, t.Splice(min(t.Len(), 4), t.Len()))
				f.Add(uint8(i), "# Title\n"+string(file.Data)+"Total,1\n")
				seeded[d.Kind] = true
			}
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		im, err := exchange.Import(catalogue.Kinds[int(which)%len(catalogue.Kinds)], "", nil, file("a.txt", text))
		if err != nil {
			if strings.Contains(err.Error(), "a fault in Harmonium") {
				t.Fatal(err)
			}
			return
		}
		library := catalogue.Library(exchange.Opening(im).Project)
		for _, d := range im.Documents {
			if s := kindOf(d.Kind).Check(t.Context(), library, d); s.Sentence == "" && s.Problems == nil {
				t.Fatalf("nothing is said of %+v", d)
			}
		}
	})
}
