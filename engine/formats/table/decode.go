package table

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"
)

// Decode turns a file's bytes into text whose lines end in "\n". It also
// returns the name of the encoding, such as "utf-8" or "windows-1252". The
// text may share the memory of data, which must not change afterwards.
func Decode(file string, data []byte) (text, encoding string, err error) {
	if err := CheckBytes(file, int64(len(data))); err != nil {
		return "", "", err
	}
	encoding = "utf-8"
	first := asciiPrefix(data)
	ascii := first == len(data)
	if !ascii {
		// DetermineEncoding looks at 1,024 bytes only, and ignores the last character.
		sample := append(slices.Clone(data[first:min(first+1024, len(data))]), '\n')
		codec, name, _ := charset.DetermineEncoding(sample, "text/plain")
		if encoding = name; encoding == "windows-1252" {
			data = fromWindows1252(data)
		} else if encoding != "utf-8" {
			if data, err = codec.NewDecoder().Bytes(data); err != nil {
				return "", "", &Error{File: file, Cause: "the text cannot be decoded; save it again as UTF-8"}
			}
		}
	}
	text = unifyLineEnds(bytes.TrimPrefix(data, []byte("\ufeff")))
	if at := strings.IndexByte(text, 0); at >= 0 {
		return "", "", ErrorAt(file, text, at, "it holds a zero byte, so it is not plain text; save it as UTF-8 text, CSV or .xlsx")
	}
	if !ascii && !utf8.ValidString(text) {
		return "", "", ErrorAt(file, text, strings.IndexRune(text, utf8.RuneError), "it mixes UTF-8 with another encoding; retype the accented letters here and save it as UTF-8")
	}
	return unfenced(text), encoding, nil
}

// unfenced blanks the lines of backticks that come along with text copied from Markdown.
func unfenced(text string) string {
	const fence = "```"
	body, closed := strings.CutSuffix(strings.TrimRight(text, " \n"), "\n"+fence)
	if first := strings.IndexByte(body, '\n'); closed && first >= 0 && strings.HasPrefix(body, fence) {
		return body[first:] + "\n"
	}
	return text
}

// fromWindows1252 keeps apart the five bytes that the code page leaves out, as
// Windows does. Files made with old phonetic fonts use them for segments.
func fromWindows1252(data []byte) []byte {
	text := make([]byte, 0, len(data)+len(data)/8)
	for _, b := range data {
		r := charmap.Windows1252.DecodeByte(b)
		if r == utf8.RuneError {
			r = rune(b)
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}

// asciiPrefix returns the number of bytes before the first that is not ASCII.
func asciiPrefix(data []byte) (n int) {
	for n+8 <= len(data) && binary.LittleEndian.Uint64(data[n:])&0x8080808080808080 == 0 {
		n += 8
	}
	for n < len(data) && data[n] < utf8.RuneSelf {
		n++
	}
	return n
}

// ErrorAt returns an error on the line that holds a byte of decoded text.
func ErrorAt(file, text string, offset int, cause string) *Error {
	return &Error{File: file, Line: 1 + strings.Count(text[:offset], "\n"), Cause: cause}
}

func unifyLineEnds(data []byte) string {
	if bytes.IndexByte(data, '\r') < 0 {
		return unsafe.String(unsafe.SliceData(data), len(data)) // a copy would double the memory of a large file
	}
	var text strings.Builder
	text.Grow(len(data))
	for {
		end := bytes.IndexByte(data, '\r')
		if end < 0 {
			text.Write(data)
			return text.String()
		}
		text.Write(data[:end])
		if data = data[end+1:]; len(data) == 0 || data[0] != '\n' {
			text.WriteByte('\n')
		}
	}
}
