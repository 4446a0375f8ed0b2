package raster

import (
	"image"
	"image/color"
	"math"
	"testing"

	"harmonium/engine/report/scene"
	"harmonium/engine/report/typeset"
	"harmonium/engine/styled"
)

var black, white = color.NRGBA{A: 0xff}, color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

// ink paints items in black on white, and returns the area that they cover and its bounds, in pixels.
func ink(scale float64, items ...scene.Item) (area float64, bounds image.Rectangle) {
	img := Image(scene.Scene{W: 100, H: 100, Items: items}, white, scale)
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if red := img.RGBAAt(x, y).R; red < 0xff {
				area, bounds = area+1-float64(red)/0xff, bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, bounds
}

func TestShapesCoverTheirAreas(t *testing.T) {
	slant := []scene.Point{{X: 10, Y: 10}, {X: 70, Y: 90}}
	for name, c := range map[string]struct {
		item scene.Item
		want float64
	}{
		"box":          {scene.Box{Rect: scene.Rect{X: 5, Y: 5, W: 20, H: 10}, Color: black}, 200},
		"tinted box":   {scene.Box{Rect: scene.Rect{W: 20, H: 10}, Color: color.NRGBA{A: 0x80}}, 100},
		"box outside":  {scene.Box{Rect: scene.Rect{X: 90, Y: -5, W: 20, H: 10}, Color: black}, 50},
		"triangle":     {scene.Path{Points: []scene.Point{{X: 10, Y: 10}, {X: 50, Y: 10}, {X: 10, Y: 40}}, Fill: black}, 600},
		"line":         {scene.Path{Points: slant, Stroke: black, Width: 2}, 200},
		"dashed line":  {scene.Path{Points: slant, Stroke: black, Width: 2, Dashes: []float64{5, 5}}, 100},
		"dashed rule":  {scene.Path{Points: []scene.Point{{X: 9.5}, {X: 9.5, Y: 60}}, Stroke: black, Width: 1, Dashes: []float64{3, 3}}, 30},
		"line outside": {scene.Path{Points: []scene.Point{{X: -500, Y: 50}, {X: 500, Y: 50}}, Stroke: black, Width: 2}, 200},
	} {
		for _, scale := range []float64{1, 2} {
			if area, _ := ink(scale, c.item); math.Abs(area/scale/scale-c.want) > 0.03*c.want {
				t.Errorf("%s at scale %v covers %.1f, want %v", name, scale, area/scale/scale, c.want)
			}
		}
	}
}

func TestRulesAreCrispWhereverTheyFall(t *testing.T) {
	for y := 10.0; y < 12; y += 0.3 {
		if area, bounds := ink(1.25, scene.Box{Rect: scene.Rect{Y: y, W: 80, H: 1}, Color: black}); area != 100 || bounds.Dy() != 1 {
			t.Errorf("a rule at %v covers %v in %v", y, area, bounds)
		}
	}
}

func TestGroupsMoveThenClip(t *testing.T) {
	inner := scene.Group{Offset: scene.Point{X: 10}, Items: []scene.Item{
		scene.Box{Rect: scene.Rect{W: 50, H: 50}, Color: black},
		scene.Label{At: scene.Point{Y: 40}, Text: "Wide words", Size: 30, Color: black},
		scene.Path{Points: []scene.Point{{}, {X: 80, Y: 80}}, Stroke: black, Width: 3},
	}}
	_, bounds := ink(2, scene.Group{Offset: scene.Point{X: 10, Y: 5}, Clip: scene.Rect{X: 25, W: 15, H: 30}, Items: []scene.Item{inner}})
	if want := image.Rect(50, 10, 80, 60); bounds != want {
		t.Errorf("ink in %v, want %v", bounds, want)
	}
}

func TestUprightTextIsLevelTextTurned(t *testing.T) {
	label := scene.Label{At: scene.Point{X: 20, Y: 80}, Text: styled.Text("Hɛ̃́").With(styled.Serif | styled.Underline), Size: 20, Color: black}
	area, level := ink(2, label)
	if width := typeset.Width(label.Text, 40); level.Min.X != 40 || math.Abs(float64(level.Dx())-width) > 3 {
		t.Errorf("text %.1f wide covers %v", width, level)
	}
	label.Upright = true
	turnedArea, turned := ink(2, label)
	want := image.Rect(level.Min.Y-120, 200-level.Max.X, level.Max.Y-120, 200-level.Min.X)
	if !turned.In(want.Inset(-1)) || !want.In(turned.Inset(-1)) || math.Abs(turnedArea/area-1) > 0.02 {
		t.Errorf("upright it covers %.0f in %v, want %.0f in %v", turnedArea, turned, area, want)
	}
}

// A view paints a part of an image, which must come out as that part of the whole.
func TestPaintingAPart(t *testing.T) {
	s := scene.Scene{W: 60, H: 60, Items: []scene.Item{
		scene.Label{At: scene.Point{X: 2, Y: 30}, Text: "gɛ̃́ʃ words", Size: 18, Color: black},
		scene.Box{Rect: scene.Rect{X: 1, Y: 1, W: 4, H: 50}, Color: black},
	}}
	whole := Image(s, white, 1)
	for top := -10; top < 60; top += 7 {
		for _, left := range []int{0, 30} {
			part := Image(scene.Scene{W: 60, H: 60}, white, 1).SubImage(image.Rect(left, top, left+30, top+7)).(*image.RGBA)
			Paint(part, s.Items, 1)
			for y := part.Rect.Min.Y; y < part.Rect.Max.Y; y++ {
				for x := left; x < left+30; x++ {
					if part.At(x, y) != whole.At(x, y) {
						t.Fatalf("the part %v differs at %d, %d", part.Rect, x, y)
					}
				}
			}
		}
	}
}
