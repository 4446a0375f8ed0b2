package export_test

// These tests hand the exports to the programs that people open them with. docs/export.md lists the packages.

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"harmonium/engine/report"
	"harmonium/engine/report/export"
	"harmonium/engine/styled"
)

// desk is a folder in which programs run.
type desk struct {
	*testing.T
	dir string
	env []string
}

func newDesk(t *testing.T, programs ...string) *desk {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed: see docs/export.md", program)
		}
	}
	t.Parallel()
	return &desk{T: t, dir: t.TempDir()}
}

func (d *desk) put(name string, data []byte) {
	d.Helper()
	if err := os.WriteFile(filepath.Join(d.dir, name), data, 0o600); err != nil {
		d.Fatal(err)
	}
}

func (d *desk) run(program string, args ...string) string {
	d.Helper()
	var out, complaints bytes.Buffer
	command := exec.CommandContext(d.Context(), program, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = d.dir, append(os.Environ(), d.env...), &out, &complaints
	if err := command.Run(); err != nil || strings.Contains(complaints.String(), "Syntax") {
		d.Fatalf("%s: %v\n%s\n%s", program, err, out.Bytes()[max(out.Len()-1500, 0):], &complaints)
	}
	return out.String()
}

// words returns a PDF's text without its spaces.
func (d *desk) words(pdf string) string { return squeezed(d.run("pdftotext", "-raw", pdf, "-")) }

func squeezed(s string) string { return norm.NFC.String(strings.Join(strings.Fields(s), "")) }

// keepsMargins fails if anything is printed in the side margins of A4 pages.
func (d *desk) keepsMargins(pdf string) {
	d.Helper()
	for _, match := range regexp.MustCompile(`xMax="([\d.]+)"[^>]*>([^<]*)`).FindAllStringSubmatch(d.run("pdftotext", "-bbox", pdf, "-"), -1) {
		var right float64
		if _, err := fmt.Sscan(match[1], &right); err != nil || right > 595-54 {
			d.Errorf("%q ends at %s points, in the margin", match[2], match[1])
		}
	}
}

func decoded(t *testing.T, data string) *image.Gray {
	t.Helper()
	img, err := png.Decode(strings.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	grey := image.NewGray(img.Bounds())
	draw.Draw(grey, grey.Rect, img, image.Point{}, draw.Src)
	return grey
}

// sameLook compares the ink of two pictures, in squares large enough to forgive anti-aliasing.
func sameLook(t *testing.T, got, want *image.Gray) {
	t.Helper()
	const side = 24
	if d := got.Bounds().Size().Sub(want.Bounds().Size()); max(d.X, -d.X, d.Y, -d.Y) > 1 {
		t.Fatalf("size %v, want %v", got.Bounds(), want.Bounds())
	}
	// Ink counts less towards a square's edge, so a rule that moves by a pixel changes little.
	var weights [side]float64
	for i := range weights {
		weights[i] = math.Sin(math.Pi * float64(i) / side)
	}
	ink := func(img *image.Gray, left, top int) (sum float64) {
		for i := range side * side {
			x, y := i%side, i/side
			sum += float64(0xff-img.Pix[img.PixOffset(left+x, top+y)]) / 0xff * weights[x] * weights[y]
		}
		return sum / (side * side * 0.4)
	}
	for top := 0; top+side < want.Bounds().Dy(); top += side / 2 {
		for left := 0; left+side < want.Bounds().Dx(); left += side / 2 {
			if a, b := ink(got, left, top), ink(want, left, top); math.Abs(a-b) > 0.09 {
				t.Fatalf("at %d, %d the ink is %.2f, want %.2f", left, top, a, b)
			}
		}
	}
}

func TestSVGAndPDFLookLikeTheScreen(t *testing.T) {
	d := newDesk(t, "rsvg-convert", "pdftocairo")
	for _, block := range []report.Block{devoicing(), wide(16, 1), hasse(), curves()} {
		want := decoded(t, string(write(t, "png", figures(block), export.Options{DPI: 192})))
		d.put("a.svg", write(t, "svg", figures(block), export.Options{}))
		d.put("a.pdf", write(t, "pdf", figures(block), export.Options{}))
		sameLook(t, decoded(t, d.run("rsvg-convert", "--zoom=2", "a.svg")), want)
		sameLook(t, decoded(t, d.run("pdftocairo", "-png", "-singlefile", "-r", "192", "a.pdf", "-")), want)
	}
}

func TestPDFIsSearchable(t *testing.T) {
	d := newDesk(t, "pdftotext", "pdffonts")
	data := write(t, "pdf", everything(), export.Options{})
	d.put("a.pdf", data)
	contains(t, d.words("a.pdf"), squeezed(awkward), squeezed(phonetic), "*VoicedCoda≫Ident(voice)turns/bɛd/", "firstfine", "rankingvalue(%)", "Align-Foot16")
	if fonts := d.run("pdffonts", "a.pdf"); strings.Count(fonts, "yes yes yes") != 6 || len(data) > 80_000 {
		t.Errorf("%d bytes, with fonts that should be embedded subsets:\n%s", len(data), fonts)
	}
}

func TestLongPDFKeepsEveryRowAndColumn(t *testing.T) {
	d := newDesk(t, "pdftotext")
	d.put("a.pdf", write(t, "pdf", figures(report.Lead("Long."), wide(75, 2), weights(100)), export.Options{}))
	d.keepsMargins("a.pdf")
	text := d.words("a.pdf")
	for i := 3; i <= 100; i++ {
		contains(t, text, fmt.Sprintf("row%d%d", i, i-1), fmt.Sprint("Align-Foot", min(i, 75)))
	}
	if heads := strings.Count(text, "ConstraintWeightWhy"); heads < 3 {
		t.Errorf("the table’s heads stand on %d pages", heads)
	}
}

// chart has the letters and diacritics of the IPA's chart.
const chart = "pbtdʈɖcɟkɡqɢʔ mɱnɳɲŋɴ ʙrʀ ɾɽ ɸβfvθðszʃʒʂʐçʝxɣχʁħʕhɦ ɬɮ ʋɹɻjɰ lɭʎʟ ʘǀǃǂǁ ɓɗʄɠʛ pʼ ʍwɥʜʢʡɕʑɺɧ " +
	"iyɨʉɯu ɪʏʊ eøɘɵɤo ə ɛœɜɞʌɔ æɐ aɶɑɒ ˈaˌaːaˑă|‖a‿a n̥ŋ̊s̬tʰɔ̹ɔ̜u̟e̠ëe̽n̩e̯ɚa˞ b̤b̰t̼tʷtʲtˠtˤɫe̝e̞e̘e̙ t̪t̺t̻ẽdⁿdˡd̚ k͡pt͜s e̋éēèȅěêe᷄e᷅e᷈ í ˥˦˧˨˩ꜜꜛ↗↘ É Ñ σμ ∅ ⟨a₁⟩ ᶢ"

func TestLaTeXCompiles(t *testing.T) {
	for format, engine := range map[string]string{"latex": "xelatex", "latex-tipa": "pdflatex", "ot-tableau": "xelatex", "ot-tableau-tipa": "pdflatex"} {
		t.Run(format, func(t *testing.T) {
			d := newDesk(t, engine, "xelatex", "kpsewhich", "pdftotext")
			for _, file := range []string{"ot-tableau.sty", "ulem.sty", "lmodern.sty", "uwasy.fd"} {
				if exec.CommandContext(t.Context(), "kpsewhich", file).Run() != nil {
					t.Skipf("%s is not installed: see docs/export.md", file)
				}
			}
			// ot-tableau takes only its hand from bbding, whose Debian package is half a gigabyte.
			d.put("bbding.sty", []byte(`\RequirePackage{pifont}\newcommand\HandRight{\ding{43}}`))
			r := everything()
			r.Add(report.Paragraph(styled.Literal(chart)), wide(2, 28), wide(40, 1))
			r.Add(halfBuilt().Blocks...)
			d.put("a.tex", write(t, format, r, export.Options{}))
			log := d.run(engine, "-interaction=nonstopmode", "-halt-on-error", `\tracinglostchars=3\input{a.tex}`)
			if strings.Contains(log, `Overfull \hbox`) {
				t.Errorf("something is too wide:\n%s", log)
			}
			d.keepsMargins("a.pdf")
			contains(t, d.words("a.pdf"), squeezed(awkward), "(12)Finaldevoicing", "ab.form28", "=ka-en")
		})
	}
}

func TestLaTeXFragmentCompilesWithItsOwnPreamble(t *testing.T) {
	d := newDesk(t, "xelatex", "pdftotext")
	fragment := string(write(t, "latex", figures(wide(16, 2)), export.Options{Fragment: true}))
	preamble := strings.Join(regexp.MustCompile(`(?m)\\(usepackage|setmainfont).*$`).FindAllString(fragment, -1), "\n")
	d.put("a.tex", []byte(`\documentclass[twocolumn]{article}`+preamble+`\begin{document}`+fragment+`\end{document}`))
	if log := d.run("xelatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"); strings.Contains(log, "Overfull") {
		t.Errorf("the tableau is wider than the column:\n%s", log)
	}
	contains(t, d.words("a.pdf"), "b.form2")
}

func TestLibreOfficeReadsWordWithItsEmbeddedFonts(t *testing.T) {
	d := newDesk(t, "soffice", "pdftotext", "pdffonts", "pdfimages")
	// The reader is given one font of its own, so Charis can only come from the document.
	sans, err := filepath.Abs("../../../assets/fonts/NotoSans-Regular.ttf")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(sans, filepath.Join(d.dir, "sans.ttf")); err != nil {
		t.Fatal(err)
	}
	d.put("fonts.conf", []byte("<fontconfig><dir>"+d.dir+"</dir><cachedir>"+d.dir+"</cachedir></fontconfig>"))
	d.env = []string{"FONTCONFIG_FILE=" + filepath.Join(d.dir, "fonts.conf")}
	r := everything()
	r.Add(wide(75, 1))
	d.put("a.docx", write(t, "docx", r, export.Options{}))
	d.run("soffice", "-env:UserInstallation=file://"+filepath.ToSlash(d.dir)+"/profile", "--headless", "--convert-to", "pdf", "a.docx")
	d.env = nil
	d.keepsMargins("a.pdf")
	contains(t, d.words("a.pdf"), squeezed(awkward), "☞a.bɛt", "‘bed&board’")
	contains(t, d.run("pdffonts", "a.pdf"), "+CharisSIL ", "+CharisSIL-Italic", "+CharisSIL-Bold", "+DejaVuSans")
	if images := strings.Count(d.run("pdfimages", "-list", "a.pdf"), " image "); images != 2 {
		t.Errorf("%d pictures, want the diagram and the plot", images)
	}
}
