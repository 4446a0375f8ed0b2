package export

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// tipaLetters has the codes that stand for letters inside \textipa, from the package's t3enc.def.
var tipaLetters = sync.OnceValue(func() map[rune]string {
	return codeTable(`ʉ 0  ɨ 1  ʌ 2  ɜ 3  ɥ 4  ɐ 5  ɒ 6  ɤ 7  ɵ 8  ɘ 9  ə @  ǝ @  ɑ A  β B  ɕ C  ð D  ɛ E  ɸ F  ɣ G  ɦ H  ɪ I  ʝ J  ʁ K  ʎ L  ɱ M
		ŋ N  ɔ O  ʔ P  ʕ Q  ɾ R  ʃ S  θ T  ʊ U  ʋ V  ɯ W  χ X  ʏ Y  ʒ Z  ɡ g  g \textg{}  ˈ \textprimstress{}  ˌ \textsecstress{}  ː :  ˑ ;
		ʙ \textscb{}  ɓ \texthtb{}  ɗ \texthtd{}  ɖ \textrtaild{}  ɠ \texthtg{}  ɢ \textscg{}  ħ \textcrh{}  ɟ \textbardotlessj{}
		ʄ \texthtbardotlessj{}  ɫ \textltilde{}  ɬ \textbeltl{}  ɭ \textrtaill{}  ɰ \textturnmrleg{}  ɳ \textrtailn{}  ɴ \textscn{}
		ɲ \textltailn{}  ʘ \textbullseye{}  ɽ \textrtailr{}  ɹ \textturnr{}  ɻ \textturnrrtail{}  ʀ \textscr{}  ʂ \textrtails{}
		ʈ \textrtailt{}  ʍ \textturnw{}  ʐ \textrtailz{}  ʑ \textctz{}  þ \textthorn{}  ƕ \texthvlig{}  ᴀ \textsca{}  ƈ \texthtc{}
		ʗ \textstretchc{}  ʤ \textdyoghlig{}  ɚ \textrhookschwa{}  ʚ \textcloseepsilon{}  ɞ \textcloserevepsilon{}  ɝ \textrhookrevepsilon{}
		ʛ \texthtscg{}  ɧ \texththeng{}  ʜ \textsch{}  ɩ \textiota{}  ƙ \texthtk{}  ʟ \textscl{}  ɮ \textlyoghlig{}  ɷ \textcloseomega{}
		ƥ \texthtp{}  ʠ \texthtq{}  ɼ \textlonglegr{}  ɺ \textturnlonglegr{}  ƭ \texthtt{}  ɶ \textscoelig{}  ʇ \textturnt{}  ʧ \textteshlig{}
		ᴜ \textscu{}  ʖ \textinvglotstop{}  ʡ \textbarglotstop{}  ʢ \textbarrevglotstop{}  ƀ \textcrb{}  đ \textcrd{}  ȡ \textctd{}
		ᶑ \texthtrtaild{}  ᴇ \textsce{}  ɿ \textlhtlongi{}  ʅ \textvibyi{}  ʞ \textturnk{}  ƚ \textbarl{}  ƛ \textcrlambda{}  ȵ \textctn{}
		ʆ \textctesh{}  ȶ \textctt{}  ʦ \texttslig{}  ʓ \textctyogh{}  ʣ \textdzlig{}  ʥ \textdctzlig{}  ʨ \texttctclig{}  ˀ \textraiseglotstop{}
		ʻ \textrevapostrophe{}  ʼ '  ǀ \textpipe{}  ǁ \textdoublepipe{}  ǂ \textdoublebarpipe{}  ǃ !  ˞ \textrhoticity{}  ‖ \textdoublevertline{}
		ꜜ \textdownstep{}  ꜛ \textupstep{}  ↗ \textglobrise{}  ↘ \textglobfall{}  ‿ \textbottomtiebar{\hspace{.5em}}  æ \ae{}  œ \oe{}  ø \o{}  ı \i{}
		ᵻ \ipabar{I}{.5ex}{1.1}{}{}  ᵿ \ipabar{U}{.5ex}{1.1}{}{}`)
})

var tipaMarks = sync.OnceValue(func() map[rune]string {
	return codeTable("◌̀ \\` " + `◌́ \'  ◌̂ \^  ◌̃ \~  ◌̄ \=  ◌̆ \u  ◌̇ \.  ◌̈ \"  ◌̊ \r  ◌̋ \H  ◌̌ \v  ◌̍ \textvbaraccent  ◌̏ \textdoublegrave  ◌̑ \textroundcap
		◌̽ \textovercross  ◌᷄ \texthighrise  ◌᷅ \textlowrise  ◌᷈ \textrisefall  ◌᷉ \textfallrise  ◌̧ \c  ◌̨ \k  ◌̣ \textsubdot  ◌̤ \textsubumlaut
		◌̥ \textsubring  ◌̩ \textsyllabic  ◌̪ \textsubbridge  ◌̺ \textinvsubbridge  ◌̻ \textsubsquare  ◌̹ \textsubrhalfring  ◌̜ \textsublhalfring
		◌̼ \textseagull  ◌̟ \textsubplus  ◌̠ \textsubbar  ◌̱ \textsubbar  ◌̝ \textraising  ◌̞ \textlowering  ◌̘ \textadvancing  ◌̙ \textretracting
		◌̯ \textsubarch  ◌̰ \textsubtilde  ◌̬ \textsubwedge  ◌̭ \textsubcircum  ◌̖ \textsubgrave  ◌̗ \textsubacute  ◌̫ \textsubw  ◌̴ \textsuperimposetilde`)
})

// textCodes are the letters and punctuation of ordinary LaTeX text.
var textCodes = sync.OnceValue(func() map[rune]string {
	codes := codeTable("‘ \\textquoteleft{}  " + `’ \textquoteright{}  “ \textquotedblleft{}  ” \textquotedblright{}  – \textendash{}  — \textemdash{}
		… \dots{}  § \S{}  † \dag{}  ‡ \ddag{}  ° \textdegree{}  ½ \textonehalf{}  ¼ \textonequarter{}  ¾ \textthreequarters{}  ß \ss{}  ł \l{}  Ł \L{}
		Æ \AE{}  Œ \OE{}  Ø \O{}  Ð \DH{}  Þ \TH{}  ¡ \textexclamdown{}  ¿ \textquestiondown{}  « \guillemotleft{}  » \guillemotright{}
		‹ \guilsinglleft{}  › \guilsinglright{}  £ \pounds{}  ´ \textasciiacute{}  ‐ -  ‑ -
		ʹ $'$  ʺ $''$  ʾ \textquoteright{}  ʿ \textquoteleft{}  ˆ \textasciicircum{}  ˇ \textasciicaron{}  ˘ \textasciibreve{}  ¯ \textasciimacron{}`)
	codes['\u00a0'], codes['\u2009'], codes['\u202f'] = "~", `\,`, `\,`
	return codes
})

const topTie, bottomTie, noRelease = "\u0361", "\u035c", "\u031a"

// tipaText puts each word that has a phonetic letter inside \textipa, and leaves the rest as ordinary text.
func (w *latexWriter) tipaText(letters []string) string {
	var b strings.Builder
	for start := 0; start < len(letters); {
		if levels := toneLevels(letters[start:]); levels != "" {
			w.need("tipa")
			if start += len(levels); len(levels) == 1 {
				levels += levels
			}
			b.WriteString(`\tone{` + levels + "}")
			continue
		}
		end, phonetic, word := start, false, ""
		for ; end < len(letters); end++ {
			code, ok := w.tipaLetter(letters[end])
			if !ok {
				break
			}
			phonetic = phonetic || len(letters[end]) > 1
			if tie := tieCommand(letters[end]); tie != "" && end+1 < len(letters) {
				if second, ok := w.tipaLetter(letters[end+1]); ok {
					code, end = tie+"{"+code+second+"}", end+1
				}
			}
			word += code
		}
		switch {
		case phonetic:
			w.need("tipa")
			b.WriteString(`\textipa{` + word + "}")
		case end > start:
			b.WriteString(strings.Join(letters[start:end], ""))
		default:
			b.WriteString(w.ordinary(letters, start))
			end++
		}
		start = end
	}
	return b.String()
}

// toneLevels returns the numbers of the tone letters at the start of letters, which join in one contour.
func toneLevels(letters []string) (levels string) {
	for _, letter := range letters {
		level := slices.Index([]string{"˩", "˨", "˧", "˦", "˥"}, letter)
		if level < 0 {
			break
		}
		levels += strconv.Itoa(level + 1)
	}
	return levels
}

func tieCommand(letter string) string {
	switch {
	case strings.Contains(letter, topTie):
		return `\t`
	case strings.Contains(letter, bottomTie):
		return `\t*`
	}
	return ""
}

// tipaLetter returns the code of a letter with its diacritics, if it belongs inside \textipa.
func (w *latexWriter) tipaLetter(letter string) (string, bool) {
	runes := []rune(norm.NFD.String(letter))
	if whole := []rune(letter); symbols()[whole[0]] != "" {
		runes = whole // ≠ is not = with a stroke
	}
	base := runes[0]
	code, ok := tipaLetters()[base]
	raised := []rune(norm.NFKD.String(string(base)))
	switch {
	case ok:
	case base >= 'a' && base <= 'z':
		code = string(base)
	case unicode.Is(unicode.Lm, base) && len(raised) == 1 && raised[0] != base && !isSubscript(base):
		if code, ok = w.tipaLetter(string(raised)); !ok {
			return "", false
		}
		code = `\super{` + code + "}"
	case len(runes) > 1:
		// Capitals and digits are other letters inside \textipa.
		code = `{\fontencoding{T1}\selectfont ` + w.ordinary([]string{string(base)}, 0) + "}"
	default:
		return "", false
	}
	if above := strings.ContainsFunc(string(runes), func(r rune) bool { return norm.NFD.PropertiesString(string(r)).CCC() == 230 }); above && (base == 'i' || base == 'j') {
		code = `\` + code + "{}" // without its dot
	}
	for _, mark := range runes[1:] {
		switch command := tipaMarks()[mark]; {
		case command != "":
			code = command + "{" + code + "}"
		case string(mark) == noRelease:
			code += `\textcorner{}`
		case tieCommand(string(mark)) == "":
			w.lacks(letter)
		}
	}
	return code, true
}

func isSubscript(r rune) bool {
	return r >= '₀' && r <= 'ₜ' || r >= 'ᵢ' && r <= 'ᵪ' || r == 'ⱼ'
}

// ordinary writes a character that is not phonetic.
func (w *latexWriter) ordinary(letters []string, at int) string {
	r, _ := utf8.DecodeRuneInString(letters[at])
	if r < utf8.RuneSelf {
		return ascii(letters, at)
	}
	if code, ok := textCodes()[r]; ok {
		return code
	}
	if code, ok := w.symbol(r); ok {
		return code
	}
	plain := norm.NFKD.String(string(r))
	switch {
	case plain == string(r):
	case isSubscript(r):
		return `\textsubscript{` + w.tipaText([]string{plain}) + "}"
	case unicode.Is(unicode.Lm, r) || strings.ContainsRune("¹²³⁰⁴⁵⁶⁷⁸⁹⁺⁻", r):
		return `\textsuperscript{` + w.tipaText([]string{plain}) + "}"
	}
	w.lacks(letters[at])
	return ""
}
