package scene

// Placed returns the items without their groups, scaled and then moved by
// offset. Clips are dropped: only scrolling views have them.
func Placed(items []Item, scale float64, offset Point) []Item {
	return place(nil, items, scale, offset)
}

func place(out, items []Item, scale float64, offset Point) []Item {
	move := func(p Point) Point { return Point{offset.X + p.X*scale, offset.Y + p.Y*scale} }
	for _, item := range items {
		switch item := item.(type) {
		case Box:
			corner := move(Point{item.X, item.Y})
			out = append(out, Box{Rect{corner.X, corner.Y, item.W * scale, item.H * scale}, item.Color})
		case Path:
			path := Path{Points: make([]Point, len(item.Points)), Stroke: item.Stroke, Fill: item.Fill, Width: item.Width * scale}
			for i, p := range item.Points {
				path.Points[i] = move(p)
			}
			for _, length := range item.Dashes {
				path.Dashes = append(path.Dashes, length*scale)
			}
			out = append(out, path)
		case Label:
			item.At, item.Size = move(item.At), item.Size*scale
			out = append(out, item)
		case Group:
			out = place(out, item.Items, scale, move(item.Offset))
		}
	}
	return out
}
