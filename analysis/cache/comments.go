package cache

import (
	"bytes"
	"regexp"
)

// withoutComments returns a source with continued lines joined, and a space for each comment.
func withoutComments(text []byte) []byte {
	for _, continuation := range []string{"\\\n", "\\\r\n"} {
		text = bytes.ReplaceAll(text, []byte(continuation), nil)
	}
	code := text[:0] // ReplaceAll made a copy, and the code is never ahead of the text.
	for {
		i := bytes.IndexAny(text, `/"'`)
		if i < 0 {
			return append(code, text...)
		}
		code, text = append(code, text[:i]...), text[i:]
		length := 1
		switch {
		case bytes.HasPrefix(text, []byte("//")):
			code, text = append(code, ' '), text[len(firstLine(text)):]
			continue
		case bytes.HasPrefix(text, []byte("/*")):
			_, text, _ = bytes.Cut(text[2:], []byte("*/"))
			code = append(code, ' ')
			continue
		case bytes.HasSuffix(code, []byte("R")) && rawStringStart.Match(text):
			end := ")" + string(rawStringStart.FindSubmatch(text)[1]) + `"`
			if i := bytes.Index(text, []byte(end)); i >= 0 {
				length = i + len(end)
			}
		case text[0] != '/':
			length = literalLength(text)
		}
		code, text = append(code, text[:length]...), text[length:]
	}
}

var rawStringStart = regexp.MustCompile(`^"([^\s()\\"]{0,16})\(`)

// literalLength measures the string or character at the start of text. A lone quote, as in 1'000, stands for itself.
func literalLength(text []byte) int {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return 1
}

func firstLine(text []byte) []byte {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	return line
}
