package project

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// This file writes TOML values. The library's encoder cannot put one candidate
// on each line, and is too slow to run after every keystroke.

func appendString(b []byte, s string) []byte {
	return append(appendEscaped(append(b, '"'), s, false), '"')
}

// appendProse keeps the line breaks of a long text as they are.
func appendProse(b []byte, s string) []byte {
	if !strings.Contains(s, "\n") {
		return appendString(b, s)
	}
	return append(appendEscaped(append(b, "\"\"\"\n"...), s, true), `"""`...)
}

func appendEscaped(b []byte, s string, multiline bool) []byte {
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n' && !multiline:
			b = append(b, `\n`...)
		case r == '\t':
			b = append(b, `\t`...)
		case r < ' ' && r != '\n' || r == 0x7f:
			b = fmt.Appendf(b, `\u%04X`, r)
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return b
}

func appendKey(b []byte, key string) []byte {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if key != "" && strings.Trim(key, bare) == "" {
		return append(b, key...)
	}
	return appendString(b, key)
}

// appendNumber writes the shortest digits that read back as exactly x.
func appendNumber(b []byte, x float64) []byte {
	if x == math.Trunc(x) && math.Abs(x) <= maxWhole {
		return strconv.AppendInt(b, int64(x), 10)
	}
	return strconv.AppendFloat(b, x, 'g', -1, 64)
}

func appendList[T any](b []byte, list []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, item := range list {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendItem(b, item)
	}
	return append(b, ']')
}

func appendRaw(b []byte, toml string) []byte { return append(b, toml...) }
