package export

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

// codeTable reads pairs of a character and its code, parted by white space.
func codeTable(pairs string) map[rune]string {
	codes := map[rune]string{}
	for pair := range slices.Chunk(strings.Fields(pairs), 2) {
		r, _ := utf8.DecodeLastRuneInString(pair[0]) // a diacritic is shown on a dotted circle
		codes[r] = pair[1]
	}
	return codes
}

// specials are the ASCII characters that LaTeX would obey, or turn into something else.
var specials = sync.OnceValue(func() map[rune]string {
	return codeTable(`\ \textbackslash{}  { \{  } \}  $ \$  & \&  # \#  % \%  _ \_  ^ \textasciicircum{}  ~ \textasciitilde{}
		< \textless{}  > \textgreater{}  | \textbar{}  " \textquotedbl{}  ' \textquotesingle{}  ` + "`" + ` \textasciigrave{}`)
})

// symbols stand in for characters that the text font lacks. A package's name may follow a semicolon.
// The faces come straight from their font, since wasysym clashes with ot-tableau.
var symbols = sync.OnceValue(func() map[rune]string {
	return codeTable(`☞ \ding{43};pifont  ☛ \ding{42};pifont  ✓ \ding{51};pifont  ✔ \ding{52};pifont  ✗ \ding{55};pifont  ✘ \ding{56};pifont
		❀ \ding{96};pifont  ✿ \ding{95};pifont  ★ \ding{72};pifont
		☹ {\usefont{U}{wasy}{m}{n}\char47}  ☺ {\usefont{U}{wasy}{m}{n}\char44}
		≫ $\gg$  ≪ $\ll$  ≻ $\succ$  ≺ $\prec$  → $\rightarrow$  ← $\leftarrow$  ↔ $\leftrightarrow$  ↑ $\uparrow$  ↓ $\downarrow$  ↦ $\mapsto$
		⇒ $\Rightarrow$  ⇐ $\Leftarrow$  ⇔ $\Leftrightarrow$  ∅ $\varnothing$;amssymb  ⟨ $\langle$  ⟩ $\rangle$  ≤ $\leq$  ≥ $\geq$  ≠ $\neq$  ≈ $\approx$
		∞ $\infty$  − $-$  × $\times$  ± $\pm$  ∗ $\ast$  √ $\surd$  ′ $'$  ″ $''$  ∈ $\in$  ∉ $\notin$  ⊂ $\subset$  ⊃ $\supset$  ⊆ $\subseteq$
		∪ $\cup$  ∩ $\cap$  ∧ $\wedge$  ∨ $\vee$  ¬ $\neg$  ∀ $\forall$  ∃ $\exists$  ∘ $\circ$  ∑ $\Sigma$  ∼ $\sim$  ≡ $\equiv$  ℋ $\mathcal{H}$
		□ $\square$;amssymb  ○ $\circ$  ◌ $\circ$  ● $\bullet$  • $\bullet$  · $\cdot$  ⊛ $\circledast$;amssymb
		α $\alpha$  β $\beta$  γ $\gamma$  δ $\delta$  ε $\varepsilon$  ζ $\zeta$  η $\eta$  θ $\theta$  ι $\iota$  κ $\kappa$  λ $\lambda$
		μ $\mu$  µ $\mu$  ν $\nu$  ξ $\xi$  π $\pi$  ρ $\rho$  σ $\sigma$  τ $\tau$  υ $\upsilon$  φ $\varphi$  ϕ $\phi$  χ $\chi$  ψ $\psi$  ω $\omega$
		Γ $\Gamma$  Δ $\Delta$  Θ $\Theta$  Λ $\Lambda$  Ξ $\Xi$  Π $\Pi$  Σ $\Sigma$  Φ $\Phi$  Ψ $\Psi$  Ω $\Omega$`)
})

// lines writes text with something between its lines.
func (w *latexWriter) lines(text styled.Text, newline string) string {
	var all []string
	for _, line := range lines(text) {
		if line != "" {
			all = append(all, w.inline(line))
		}
	}
	return strings.Join(all, newline)
}

// inline writes text on one line.
func (w *latexWriter) inline(text styled.Text) string {
	var b strings.Builder
	for run := range w.style.Text(text).Without(styled.Serif).Runs() {
		var letters []string
		for g := uniseg.NewGraphemes(printable(run.Text)); g.Next(); {
			letters = append(letters, g.Str())
		}
		var piece string
		if w.tipa {
			piece = w.tipaText(letters)
		} else {
			piece = w.unicodeText(letters)
		}
		if run.Style&styled.NameCaps != 0 {
			run.Style |= styled.SmallCaps
		}
		if run.Style&styled.Strike != 0 {
			w.need("ulem")
			piece = `\mbox{` + piece + "}" // ulem would break it up at its groups
		}
		for i, command := range []string{"textit", "textbf", "underline", "sout", "textsubscript", "textsuperscript", "textsc"} {
			if run.Style&(styled.Italic<<i) != 0 {
				piece = `\` + command + "{" + piece + "}"
			}
		}
		b.WriteString(piece)
	}
	return b.String()
}

// ascii writes the character at a place in letters so that it prints as itself.
func ascii(letters []string, at int) string {
	r, repeated := rune(letters[at][0]), at > 0 && letters[at-1] == letters[at]
	switch {
	case specials()[r] != "":
		return specials()[r]
	case r == ' ' && (repeated || at > 0 && letters[at-1] == "."):
		return `\ `
	case repeated && (r == '-' || r == ','):
		return `\kern0pt{}` + string(r) // no ligature
	}
	return string(r)
}

func (w *latexWriter) symbol(r rune) (string, bool) {
	code, ok := symbols()[r]
	code, name, _ := strings.Cut(code, ";")
	w.need(name)
	return code, ok
}

func (w *latexWriter) lacks(letter string) {
	if !slices.Contains(w.missing, letter) {
		w.missing = append(w.missing, letter)
	}
}

// unicodeText leaves letters as they are, and switches font for those that Charis lacks.
func (w *latexWriter) unicodeText(letters []string) string {
	var b strings.Builder
	current := typeset.SerifFamily
	use := func(family string) {
		if family != current && current != typeset.SerifFamily {
			b.WriteByte('}')
		}
		if family != current && family != typeset.SerifFamily {
			b.WriteString(`{\fontspec{` + family + "}")
		}
		current = family
	}
	for i, letter := range letters {
		code, family := w.unicodeLetter(letter)
		if use(family); letter[0] < utf8.RuneSelf {
			code = ascii(letters, i) + letter[1:]
		}
		b.WriteString(code)
	}
	use(typeset.SerifFamily)
	return b.String()
}

func (w *latexWriter) unicodeLetter(letter string) (code, family string) {
	r, size := utf8.DecodeRuneInString(letter)
	switch face := serifFace(letter, 0); {
	case face.Data == nil || face.Glyph(r) == 0:
		w.lacks(letter)
	case face.Family == typeset.SerifFamily:
	case size == len(letter) && symbols()[r] != "":
		letter, _ = w.symbol(r)
	default:
		return letter, face.Family
	}
	return letter, typeset.SerifFamily
}
