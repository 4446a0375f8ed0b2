package project

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A path names a place in a TOML document by its keys and list positions.
type path string

func (p path) key(key string) path { return p + path(strconv.Quote(key)) }
func (p path) index(i int) path    { return p + path("["+strconv.Itoa(i)+"]") }

func (t *table) path() path {
	if t.parent == nil {
		return ""
	}
	p := t.parent.path().key(t.key)
	if t.index != notInList {
		p = p.index(t.index)
	}
	return p
}

// locator finds the line of a fault. Decoded values carry no positions, so
// this second reading is paid for only by a file that is wrong.
type locator struct {
	target path
	// best is the longest start of the target that the document has, and at is where.
	best path
	at   unstable.Range
}

// lineOf returns the line of a path, or of the nearest thing that holds it.
func lineOf(data []byte, target path) int {
	var parser unstable.Parser
	parser.Reset(data)
	l := locator{target: target}
	lengths := map[path]int{} // of the lists of tables so far
	var current path
	for l.best != target && parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			l.pair(current, node)
			continue
		}
		current = ""
		for keys := node.Key(); keys.Next(); {
			current = current.key(string(keys.Node().Data))
			l.meet(current, keys.Node())
			if keys.IsLast() && node.Kind == unstable.ArrayTable {
				lengths[current]++
			}
			if n := lengths[current]; n > 0 {
				current = current.index(n - 1)
				l.meet(current, keys.Node())
			}
		}
	}
	return parser.Shape(l.at).Start.Line
}

// meet notes a place, and reports whether the target may lie within it.
func (l *locator) meet(p path, node *unstable.Node) bool {
	within := strings.HasPrefix(string(l.target), string(p))
	if within && len(p) > len(l.best) && node.Raw.Length > 0 {
		l.best, l.at = p, node.Raw
	}
	return within
}

func (l *locator) pair(p path, pair *unstable.Node) {
	for keys := pair.Key(); keys.Next(); {
		if p = p.key(string(keys.Node().Data)); !l.meet(p, keys.Node()) {
			return
		}
	}
	l.value(p, pair.Value())
}

func (l *locator) value(p path, value *unstable.Node) {
	for i, children := 0, value.Children(); children.Next(); i++ {
		if value.Kind == unstable.InlineTable {
			l.pair(p, children.Node())
		} else if l.meet(p.index(i), children.Node()) {
			l.value(p.index(i), children.Node())
		}
	}
}
