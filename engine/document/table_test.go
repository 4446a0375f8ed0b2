package document

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestSplicesEqualThoseOfAPlainListAndLeaveOldTablesAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tables, lists := []Table{NewTable("rows", []string{"a"}, nil)}, [][][]string{nil}
		for step := range rapid.IntRange(1, 60).Draw(t, "steps") {
			table, list := tables[step], lists[step]
			from := rapid.IntRange(0, len(list)).Draw(t, "from")
			to := rapid.IntRange(from, min(from+2, len(list))).Draw(t, "to")
			var rows [][]string
			for i := range rapid.IntRange(0, 4).Draw(t, "rows") {
				rows = append(rows, []string{strconv.Itoa(10*step + i)})
			}
			tables, lists = append(tables, table.Splice(from, to, rows...)), append(lists, slices.Concat(list[:from], rows, list[to:]))
		}
		for n, table := range tables {
			if !slices.EqualFunc(table.Rows(), lists[n], slices.Equal) || table.Len() != len(lists[n]) || table.Row(table.Len()) != nil {
				t.Fatalf("step %d has %v, want %v", n, table.Rows(), lists[n])
			}
			for i, row := range table.All() {
				if table.Cell(i, 0) != lists[n][i][0] || row[0] != lists[n][i][0] {
					t.Fatalf("step %d, row %d is %v", n, i, row)
				}
			}
		}
	})
}

func TestAnEditSharesTheOtherRows(t *testing.T) {
	table := NewTable("rows", []string{"a", "b"}, make([][]string, 100_000))
	edited := table.WithCell(500, 1, "x").WithCell(100_002, 0, "y")
	if edited.Cell(500, 1) != "x" || edited.Cell(100_002, 0) != "y" || edited.Len() != 100_003 || table.Cell(500, 1) != "" {
		t.Errorf("the edits gave %d rows", edited.Len())
	}
	if n := table.Unshared(edited); n != 0 {
		t.Errorf("%d rows are not shared", n)
	}
}
