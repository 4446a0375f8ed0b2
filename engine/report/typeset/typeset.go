// Package typeset shapes styled text with the embedded fonts: stacked
// diacritics, true small capitals, indices. It is safe for concurrent use.
package typeset

import (
	"math"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"github.com/rivo/uniseg"
	"golang.org/x/image/math/fixed"

	"harmonium/engine/styled"
)

// Line is shaped text. Its lengths are in ems, from the left end of the baseline, y downwards.
type Line struct {
	Glyphs []Glyph
	// Rules underline and strike through.
	Rules []Rule
	Width float64
}

// Glyph is a placed glyph.
type Glyph struct {
	Face *Face
	ID   font.GID
	X, Y float64
	// Scale is below 1 for subscripts and superscripts.
	Scale float64
	// Text is what the glyph stands for; it is empty after the first glyph of a cluster.
	Text string
}

// Rule is a horizontal stroke, [RuleWidth] thick.
type Rule struct{ X, Y, Length float64 }

// Proportions, in ems.
const (
	RuleWidth   = 0.055
	indexScale  = 0.7
	subscriptY  = 0.2
	superY      = -0.36
	underlineY  = 0.12
	strikeY     = -0.29
	shapingSize = 1024
	cacheLimit  = 20_000
)

var (
	mu        sync.Mutex // go-text's faces and shaper keep state
	shaper    shaping.HarfbuzzShaper
	segmenter shaping.Segmenter
	lines     = map[styled.Text]*Line{}
)

// Shape sets text on one line. The result is shared, and must not be changed.
func Shape(text styled.Text) *Line {
	mu.Lock()
	defer mu.Unlock()
	if line, ok := lines[text]; ok {
		return line
	}
	if len(lines) >= cacheLimit {
		clear(lines)
	}
	shaper.SetFontCacheSize(16)
	line := &Line{}
	line.add(text)
	lines[text] = line
	return line
}

// Width returns the width of text at a size.
func Width(text styled.Text, size float64) float64 { return Shape(text).Width * size }

func (l *Line) add(text styled.Text) {
	for _, piece := range pieces(text) {
		scale, y := 1.0, 0.0
		if piece.style&styled.Subscript != 0 {
			scale, y = indexScale, subscriptY
		} else if piece.style&styled.Superscript != 0 {
			scale, y = indexScale, superY
		}
		left := l.Width
		l.addPiece(piece, scale, y)
		if piece.style&styled.Underline != 0 {
			l.ruleFrom(left, y+underlineY*scale)
		}
		if piece.style&styled.Strike != 0 {
			l.ruleFrom(left, y+strikeY*scale)
		}
	}
}

// ruleFrom draws a rule to the end of the line, in one stroke with any that it continues.
func (l *Line) ruleFrom(left, y float64) {
	for i, r := range l.Rules {
		if r.Y == y && math.Abs(r.X+r.Length-left) < 1e-9 {
			l.Rules[i].Length = l.Width - r.X
			return
		}
	}
	l.Rules = append(l.Rules, Rule{left, y, l.Width - left})
}

// piece is text of one look, script and direction.
type piece struct {
	shaping.Input
	look
}

type look struct {
	face  *Face
	style styled.Style
}

type oneFace struct{ face *font.Face }

func (f oneFace) ResolveFace(rune) *font.Face { return f.face }

// pieces cuts text up, in the order in which the pieces stand on the page.
func pieces(text styled.Text) []piece {
	// The segmenter takes its direction from the first letter, so a left-to-right mark goes in front.
	runes, looks := []rune{'\u200e'}, []look{{}}
	for run := range text.Runs() {
		first := faceFor(run.Style)
		for rest, state := run.Text, -1; rest != ""; {
			var cluster string
			cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
			letter := []rune(cluster)
			if unicode.IsControl(letter[0]) {
				letter = []rune{' '}
			}
			runes = append(runes, letter...)
			looks = append(looks, slices.Repeat([]look{{faceWith(first, letter), run.Style}}, len(letter))...)
		}
	}
	if len(runes) == 1 {
		return nil
	}
	whole := shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, Size: fixed.I(shapingSize)}
	var all []piece
	for _, in := range segmenter.Split(whole, oneFace{looks[1].face.parsed()}) {
		from := max(in.RunStart, 1)
		for start, end := from, from; start < in.RunEnd; start = end {
			for end < in.RunEnd && looks[end] == looks[start] {
				end++
			}
			p := piece{in, looks[start]}
			p.RunStart, p.RunEnd, p.Face = start, end, p.face.parsed()
			if p.style&(styled.SmallCaps|styled.NameCaps) != 0 {
				p.FontFeatures = []shaping.FontFeature{{Tag: opentype.MustNewTag("smcp"), Value: 1}}
			}
			all = append(all, p)
		}
	}
	reorder(all)
	return all
}

// reorder turns round each stretch that reads from right to left, with the
// numbers inside it (Unicode’s bidirectional algorithm, rule L2).
func reorder(all []piece) {
	backwards := func(p piece) bool { return p.Direction == di.DirectionRTL }
	for start := 0; start < len(all); start++ {
		if !backwards(all[start]) {
			continue
		}
		end := start + 1
		for i := end; i < len(all); i++ {
			if p := all[i]; backwards(p) {
				end = i + 1
			} else if slices.ContainsFunc(p.Text[p.RunStart:p.RunEnd], unicode.IsLetter) {
				break
			} else if unicode.IsDigit(p.Text[p.RunEnd-1]) && end == i {
				end = i + 1
			}
		}
		slices.Reverse(all[start:end])
		for from := start; from < end; {
			to := from
			for to < end && !backwards(all[to]) {
				to++
			}
			slices.Reverse(all[from:to])
			from = to + 1
		}
		start = end - 1
	}
}

func (l *Line) addPiece(p piece, scale, y float64) {
	em := func(v fixed.Int26_6) float64 { return float64(v) / 64 / shapingSize * scale }
	cluster := -1
	for _, g := range shaper.Shape(p.Input).Glyphs {
		glyph := Glyph{Face: p.face, ID: g.GlyphID, X: l.Width + em(g.XOffset), Y: y - em(g.YOffset), Scale: scale}
		if g.ClusterIndex != cluster {
			cluster = g.ClusterIndex
			glyph.Text = string(p.Text[cluster : cluster+g.RuneCount])
		}
		l.Glyphs = append(l.Glyphs, glyph)
		l.Width += em(g.XAdvance)
	}
}

type letter struct {
	r     rune
	style styled.Style
}

var advances = map[letter]float64{}

// Estimate is [Width] without kerning. It is a hundred times quicker for new
// text, so it serves to size a column of many thousands of forms.
func Estimate(text styled.Text, size float64) float64 {
	mu.Lock()
	defer mu.Unlock()
	width := 0.0
	for run := range text.Runs() {
		for _, r := range run.Text {
			if r >= 0x300 && unicode.Is(unicode.Mn, r) {
				continue
			}
			advance, ok := advances[letter{r, run.Style}]
			if !ok {
				var line Line
				line.add(styled.Text(r).With(run.Style))
				advance = line.Width
				advances[letter{r, run.Style}] = advance
			}
			width += advance
		}
	}
	return width * size
}
