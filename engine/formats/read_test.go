package formats_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"harmonium/engine/formats"
	"harmonium/engine/formats/table"
	"harmonium/engine/ot/tableau"
)

// file makes a fixture in which | stands for a tab.
func file(text string) formats.File {
	return formats.File{Name: "f", Data: []byte(strings.ReplaceAll(text, "|", "\t"))}
}

func read(t testing.TB, options formats.Options, files ...formats.File) *formats.Reading {
	t.Helper()
	reading, err := formats.Read(options, files...)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

// outline writes a set on one line: its constraints, then each input with its
// candidates, their overt forms, hands, frequencies and marks.
func outline(set *tableau.Set) string {
	var parts []string
	for _, c := range set.Constraints {
		parts = append(parts, c.Name.String())
	}
	for _, in := range set.Inputs {
		parts = append(parts, "/"+in.Form.String()+"/")
		for _, c := range in.Candidates {
			text := c.Form.String()
			if c.Overt != "" {
				text += "=" + c.Overt.String()
			}
			if c.In(0).Winner {
				text = "☞" + text
			}
			if c.In(0).Frequency > 0 {
				text += fmt.Sprint("×", c.In(0).Frequency)
			}
			parts = append(parts, text+fmt.Sprint(c.Marks))
		}
	}
	return strings.Join(parts, " ")
}

func checkOutline(t *testing.T, set *tableau.Set, want string) {
	t.Helper()
	if got := outline(set); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func checkNote(t *testing.T, sentences []string, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(sentences, "\n"), want) {
		t.Errorf("%q lacks %q", sentences, want)
	}
}

const (
	header  = "|||NoCoda|Max\n|||NC|Max\n"
	rows    = "káb|káb||1|\n|ká|1||1\nbabk|babk||2|\n|ba|1||2\n"
	clean   = header + rows
	cleanly = "NoCoda Max /káb/ káb[1 0] ☞ká[0 1] /babk/ babk[2 0] ☞ba[0 2]"
	named   = "káb|káb|0|1|0\nkáb|ká|1|0|1\nbabk|babk|0|2|0\nbabk|ba|1|0|2\n"
)

// savings are the same tableaux as different tools and people save them.
func savings() map[string]string {
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	windows, _ := charmap.Windows1252.NewEncoder().String(clean)
	return map[string]string{
		"clean":             clean,
		"byte-order mark":   "\ufeff" + clean,
		"UTF-16":            utf16,
		"Windows-1252":      windows,
		"decomposed":        norm.NFD.String(clean),
		"old Mac":           strings.ReplaceAll(clean, "\n", "\r"),
		"commas":            strings.ReplaceAll(clean, "|", ","),
		"decimal commas":    strings.NewReplacer("|", ";", "2", "2,0").Replace(clean),
		"title":             "Codas, second try\nSaved|today\n\n" + clean,
		"code fence":        "```\n" + clean + "```\n",
		"blank rows":        strings.ReplaceAll(clean, "\n", "\n||\n"),
		"padded":            strings.ReplaceAll(clean, "|", " | "),
		"indented":          "\n|" + strings.ReplaceAll(clean, "\n", "\n|"),
		"SPOT":              "\n|||NoCoda|Max\n" + rows,
		"junk in corner":    "Codas|5||NoCoda|Max\n|||NC|Max\n" + rows,
		"short second row":  "|||NoCoda|Max\n|||NC\n" + rows,
		"headings below":    "|||NoCoda|Max\nInput|Output|Freq|NC|Max\n" + rows,
		"headings above":    "Input|Output|Freq|NoCoda|Max\n|||NC|Max\n" + rows,
		"input on each row": header + named,
		"input on own row":  header + "káb\n|káb||1\n|ká|1||1\nbabk\n|babk||2\n|ba|1||2\n",
		"maxent.ot":         "In|Out|N|NoCoda|Max\n" + named,
		"R":                 `"","Input","Output","Frequency","NoCoda","Max"` + "\n1,káb,káb,0,1,NA\n2,káb,ká,1,NA,1\n3,babk,babk,0,2,NA\n4,babk,ba,1,NA,2\n",
		"other headings":    "word|variant|tokens|NoCoda|Max\n" + named,
		"HGR":               "input|output|probability|NoCoda|Max\n" + strings.ReplaceAll(named, "á", "&aacute;"),
		"OT-Help":           "/** codas\n" + clean + "[End of Tableaux]\n[minimal weight]|1\n",
		"stars and hands":   header + "káb|káb||*!|✓\n|ká|☞||*\nbabk|babk||*!*|\n|ba|👉||**\n",
		"hands on forms":    "||NoCoda|Max\nkáb|káb|*!\n|☞ ká||*\nbabk|babk|*!*\n|☞ba||**\n",
		"column of hands":   "|||NoCoda|Max\nkáb||káb|*!\n|☞|ká||*\nbabk||babk|*!*\n|☞|ba||**\n",
		"winner column":     "NoCoda|Max|Candidate|Input|Winner\n1||káb|káb|no\n|1|ká|káb|yes\n2||babk|babk|\n|2|ba|babk|TRUE\n",
		"penalties":         header + "káb|káb||-1|\n|ká|1||−1\nbabk|babk||-2|\n|ba|1||-2\n",
		"header repeated":   header + "káb|káb||1|\n|ká|1||1\n" + header + "babk|babk||2|\n|ba|1||2\n",
		"printed":           "káb|NoCoda|Max\nkáb|*!\n☞ ká||*\n\nbabk|NoCoda|Max\nbabk|*!*\n☞ ba||**\n",
		"printed, indented": "|káb||NoCoda|Max\n||káb|*!\n|☞|ká||*\n|babk||NoCoda|Max\n||babk|*!*\n|☞|ba||**\n",
		"lettered":          "Input||Candidate|Token freq.|NoCoda|Max\nkáb|a.|káb||1\n|b.|ká|1||1\nbabk|a.|babk||2\n|b.|ba|1||2\n",
		"printed, lettered": "káb|||NoCoda|Max\na.||káb|*!\nb.|☞|ká||*\nbabk|||NoCoda|Max\na.||babk|*!*\nb.|☞|ba||**\n",
		"letters in forms":  "káb|NoCoda|Max\na. káb|*!\n☞ b. ká||*\nbabk|NoCoda|Max\na. babk|*!*\n☞ b. ba||**\n",
		"Praat spreadsheet": "CONSTRAINTS||N\\s{O}C\\s{ODA}|Max\nrankings||100|90\ndisharmonies||100|90\n\nINPUT|k\\a'b\nloser|k\\a'b|*!\nwinner|k\\a'||*\n" +
			"INPUT|babk\nloser|babk|*!*\nwinner|ba||**\n",
	}
}

func TestEverySavingReadsAlike(t *testing.T) {
	for name, text := range savings() {
		t.Run(name, func(t *testing.T) { checkOutline(t, read(t, formats.Options{}, file(text)).Set, cleanly) })
	}
}

func TestFormatsAreNamed(t *testing.T) {
	for name, want := range map[string]string{
		"clean": "OTSoft tableaux", "SPOT": "SPOT tableaux", "maxent.ot": "maxent.ot table", "HGR": "HGR table", "OT-Help": "OT-Help tableaux",
	} {
		if got := read(t, formats.Options{}, file(savings()[name])).Format; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

const (
	hgr    = "input|output|hidden|probability|A|B\nta|Ta|(Ta)|0.75|1|0\nta|tA|(tA)|0.25|0|1\nta|Ta|(T)a|0.75|0|2\n"
	nested = "UR,SR,p,HR,A,B\nta\n,Ta,0.75\n,,,(Ta),1,0\n,,,(T)a,0,2\n,tA,0.25\n,,,(tA),0,1\n"
)

func TestReadingDecisions(t *testing.T) {
	for name, c := range map[string]struct{ text, want, note string }{
		"counts":            {header + "a|x|3|1\n|y|3||1\n|z|0.5\nb|x||1\n", "NoCoda Max /a/ ☞x×3[1 0] ☞y×3[0 1] z×0.5[0 0] /b/ x[1 0]", ""},
		"hand beats count":  {header + "a|☞x|2|1\n|y|3||1\n", "NoCoda Max /a/ ☞x×2[1 0] y×3[0 1]", ""},
		"filled cell":       {header + "a|x|1\n|y\na|x|1\n", "NoCoda Max /a/ ☞x[0 0] y[0 0] /a/ ☞x[0 0]", "“a” occurs again"},
		"not pooled":        {header + "a|x\nb|x\na|y\n", "NoCoda Max /a/ x[0 0] /b/ x[0 0] /a/ y[0 0]", "“a” occurs again"},
		"misspelt input":    {header + "a|x\nA|y\nA|z\n", "NoCoda Max /a/ x[0 0] /A/ y[0 0] z[0 0]", "only one candidate for “a”"},
		"rewards":           {header + "a|x||-1|0.5\n", "NoCoda Max /a/ x[-1 0.5]", "rewards"},
		"no frequencies":    {"Input|Candidate|*Coda|Max\na|x|1|0\n", "*Coda Max /a/ x[1 0]", ""},
		"hidden structure":  {hgr, "A B /ta/ ☞(Ta)=Ta×0.75[1 0] (tA)=tA×0.25[0 1] ☞(T)a=Ta[0 2]", "overt form"},
		"nested":            {nested, "A B /ta/ ☞(Ta)=Ta×0.75[1 0] ☞(T)a=Ta[0 2] (tA)=tA×0.25[0 1]", "overt form"},
		"literal text":      {header + "k\\a'|&amp;_i|1\n", "NoCoda Max /k\\a'/ ☞&amp;_i[0 0]", ""},
		"names like roles":  {"|||Note|P|H\nin|out|1|1|2|3\n", "Note P H /in/ ☞out[1 2 3]", ""},
		"numbers as names":  {"|||1|2\n|||1|2\na|x|1|1|2\n", "1 2 /a/ ☞x[1 2]", ""},
		"title is reported": {"Codas\n" + clean, cleanly, "Row 1, above the header, was left out."},
	} {
		t.Run(name, func(t *testing.T) {
			reading := read(t, formats.Options{}, file(c.text))
			checkOutline(t, reading.Set, c.want)
			checkNote(t, reading.Notes, c.note)
		})
	}
}

func TestPenaltiesCanBeUndone(t *testing.T) {
	f := file(header + "a|x||-1\n")
	if reading := read(t, formats.Options{}, f); !reading.Penalties {
		t.Error("the reading does not say that it took penalties")
	}
	checkOutline(t, read(t, formats.Options{Rewards: true}, f).Set, "NoCoda Max /a/ x[-1 0]")
}

func TestInputsAreDescribed(t *testing.T) {
	text := "input|output|probability|tab.prob|Gloss|A|Comment\na|x|0.5|20|dog|1|rare\na|y|0.5|20|dog|0|old\n"
	in := read(t, formats.Options{}, file(text)).Set.Inputs[0]
	if in.Weight != 20 || in.Gloss != "dog" || in.Note != "rare\nold" {
		t.Errorf("got %+v", in)
	}
}

func TestFaultsNamePlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "f: it is empty",
		"Dear colleague,\nhello\n":              "f: no tableaux were found",
		header:                                  "there are no candidates",
		clean + "|bab||1|x\n":                   "f, row 7, column 5 (E): “x” is not a number of violations",
		clean + "|bab||NA\n":                    "row 7, column 4 (D): “NA”",
		clean + "|bab|-1\n":                     "row 7, column 3 (C): “-1” is negative",
		clean + "|bab|NaN\n":                    "row 7, column 3 (C): “NaN” is not a number",
		clean + "|bab|1,234\n":                  "row 7, column 3 (C): in “1,234” the sign may mark thousands",
		clean + "Total||2|3|3\n":                "row 7, column 2 (B): this row has numbers but no candidate",
		clean + "Source: notes\n":               "row 7, column 2 (B): “Source: notes” has no candidates",
		header + "|x|1\na|y|1\n":                "row 3, column 1 (A): the first candidate has no input",
		hgr + "ta|tA|t(A)|0.5|0|0\n":            "row 5, column 4 (D): the overt form “tA” already has the frequency 0.25",
		nested + ",TA,0\n":                      "row 8, column 4 (D): the overt form “TA” has no parse",
		"input|output|opt|A\na|x|maybe|1":       "row 2, column 3 (C): “maybe” does not say whether",
		"in|out|n|tab.prob\na|x|1|2\na|y|1|3\n": "row 3, column 4 (D): “a” already has the weight 2",
		"ooBinaryFile\x0bOTGrammar":             "Save as text file",
		"\"ooTextFile\"\n\"OTMulti 2\"\n":       "class “OTMulti”",
		"\xd0\xcf\x11\xe0":                      "save it as .xlsx",
	} {
		_, err := formats.Read(formats.Options{}, file(text))
		if _, ok := errors.AsType[*table.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestDoubtsAreNeverSilent(t *testing.T) {
	for text, want := range map[string]string{
		"Input|Output|Heavy|Max\na|x|1|0\n":                      "Column C (“Heavy”) may hold frequencies or violations",
		"Input|Output|N|Max|Harmony\na|x|1|1|-2\n":               "Column E (“Harmony”) looks like a computed result",
		"Input|Output|N|Max||Dep\na|x|1|1||2\n":                  "beyond the empty column E",
		"Input|Output|N|Max|Dep\na|x|1|1|W\n":                    "holds text, such as “W” in row 2",
		"Item|Input|Output|N|Max\n1|a|x|1|1\n":                   "stands before the inputs",
		"Input|N|Max\na|1|1\n":                                   "only one column of forms",
		clean + strings.Repeat("|b||1\n", 300) + "|bab||1|1|1\n": "Row 307, column 6 (F) holds “1”",
		"|||Markedness\n|||NoCoda|Max\n" + rows:                  "does not give “Max” a name of its own",
		"|||2|1\n|||NoCoda|Max\n" + rows:                         "does not give “NoCoda” a name of its own",
		clean + "\n|||3|3\n":                                     "Row 8 has no candidate",
		"|||M|F\n" + clean:                                       "Rows 1 to 3 all look like headers",
		rows + header + rows:                                     "Row 1 has numbers",
	} {
		_, err := formats.Read(formats.Options{}, file(text))
		if _, ok := errors.AsType[*formats.Doubt](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
			continue
		}
		preview, err := formats.Preview(formats.Layout{}, file(text))
		if err != nil {
			t.Fatal(err)
		}
		checkNote(t, preview.Doubts, want)
		read(t, formats.Options{Layout: preview.Layout}, file(text))
	}
}

func TestThePreviewsLayoutReadsAsTheGuessDoes(t *testing.T) {
	for name, text := range savings() {
		if name == "Praat spreadsheet" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			preview, err := formats.Preview(formats.Layout{}, file(text))
			if err != nil {
				t.Fatal(err)
			}
			checkOutline(t, read(t, formats.Options{Layout: preview.Layout}, file(text)).Set, cleanly)
		})
	}
}

func TestChosenLayout(t *testing.T) {
	f := file("junk|x|a|1|7\njunk|y||0|8\nthe end\n")
	layout := formats.Layout{
		Range: table.Range{Left: 1, Bottom: 2, Right: 5},
		Roles: []formats.Role{formats.Gloss, formats.Candidate, formats.Input, formats.Constraint, formats.Frequency},
	}
	checkOutline(t, read(t, formats.Options{Layout: layout}, f).Set, "Column D /a/ x×7[1] ☞y×8[0]")
	for role, want := range map[formats.Role]string{formats.Input: "already the input", "colour": "not a role"} {
		layout.Roles[4] = role
		if _, err := formats.Read(formats.Options{Layout: layout}, f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// workbook makes a workbook from pairs of a sheet's name and its text.
func workbook(t testing.TB, sheets ...string) formats.File {
	book := excelize.NewFile()
	err := book.SetSheetName("Sheet1", sheets[0])
	for pair := range slices.Chunk(sheets, 2) {
		_, errSheet := book.NewSheet(pair[0])
		for i, row := range table.Split(string(file(pair[1]).Data)) {
			err = errors.Join(err, errSheet, book.SetSheetRow(pair[0], fmt.Sprint("A", i+1), &row))
		}
	}
	data, errWrite := book.WriteToBuffer()
	if err := errors.Join(err, errWrite); err != nil {
		t.Fatal(err)
	}
	return formats.File{Name: "book", Data: data.Bytes()}
}

func TestWorkbooks(t *testing.T) {
	reading := read(t, formats.Options{}, workbook(t, "About", "Speaker|Age\nFirst|40\n", "Data", clean))
	checkOutline(t, reading.Set, cleanly)
	checkNote(t, reading.Notes, "the sheet “Data”")

	derived := "Codas|VT.#\nCand#|input|output|opt|1:NoCoda|2:Max\n1.1|káb|ká|||1\n"
	workplace := workbook(t, "PROJ.1<>Codas", "", "Codas.#", derived, "Codas.vt", "Codas|VT.ini\ninput|output|opt|NoCoda|Max\n"+rows)
	checkOutline(t, read(t, formats.Options{}, workplace).Set, cleanly)
	checkOutline(t, read(t, formats.Options{Layout: formats.Layout{Sheet: "Codas.#"}}, workplace).Set, "NoCoda Max /káb/ ká[0 1]")

	two := workbook(t, "Old", header+"a|x\n", "New", clean)
	if _, err := formats.Read(formats.Options{}, two); err == nil || !strings.Contains(err.Error(), "the sheets “Old” and “New”") {
		t.Error(err)
	}
	if _, err := formats.Read(formats.Options{Layout: formats.Layout{Sheet: "Newer"}}, two); err == nil || !strings.Contains(err.Error(), "no sheet “Newer”") {
		t.Error(err)
	}
}

func TestWeightsAboveTheHeader(t *testing.T) {
	reading := read(t, formats.Options{}, file("||weights:|2.5|1\nInput|Output|N|NoCoda|Max\n"+rows))
	if diff := cmp.Diff([]float64{2.5, 1}, reading.Set.Languages[0].Weights); diff != "" {
		t.Error(diff)
	}
}

func TestLimits(t *testing.T) {
	wide := func(n int) string { return "||" + strings.Repeat("|C", n) + "\n" }
	for text, want := range map[string]string{
		header + "a" + strings.Repeat("|x\n", tableau.MaxCandidates+1):            "1,000,000 candidates",
		wide(tableau.MaxConstraints+1) + "a|x\n":                                  "2,000 constraints",
		wide(tableau.MaxConstraints) + "a" + strings.Repeat("|x\n", 50_001):       "100,000,000 violation cells",
		`"ooTextFile" "OTGrammar" 1 "A" 1 1 0 1 "a" 999999999999 "x" 1`:           "1,000,000 candidates",
		`"ooTextFile" "OTGrammar" 999999999999 "A" 1 1`:                           "2,000 constraints",
		`"ooTextFile" "OTGrammar" 1 "A" 1 1 0 1 "a" 900000 "x" 1` + "\n\"y\" 0\n": "line 2: the file ends",
	} {
		if _, err := formats.Read(formats.Options{}, file(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReadPaths(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tableaux.xls") // the name must not matter
	if _, err := formats.ReadPaths(formats.Options{}, path); !errors.Is(err, os.ErrNotExist) {
		t.Error(err)
	}
	if err := os.WriteFile(path, file(clean).Data, 0o600); err != nil {
		t.Fatal(err)
	}
	reading, err := formats.ReadPaths(formats.Options{}, path)
	if err != nil {
		t.Fatal(err)
	}
	checkOutline(t, reading.Set, cleanly)
	if err := os.Truncate(path, table.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := formats.ReadPaths(formats.Options{}, path); err == nil || !strings.Contains(err.Error(), "limit of 512 MB") {
		t.Error(err)
	}
}

func TestAppendingToOneCandidateSparesTheNext(t *testing.T) {
	set := read(t, formats.Options{}, file(clean)).Set
	first := set.Inputs[0].Candidates[0]
	_, _, _ = append(first.Marks, 9), append(first.Attested, tableau.Attestation{Frequency: 9}), append(set.Inputs[0].Candidates, first)
	checkOutline(t, set, cleanly)
}
