package program

import (
	"bytes"
	"crypto/md5"
	"encoding/binary"
)

// From sections 6.2.4 and 7.5.6 of DWARF 5.
const (
	contentMD5 = 0x05
	formString = 0x08
	formNumber = 0x0f // LEB128.
)

// formSizes has the forms of a fixed size that compilers use in a line table's header: data1, data2, data16, strp and line_strp.
var formSizes = map[uint64]int{0x0b: 1, 0x05: 2, 0x1e: md5.Size, 0x0e: 4, 0x1f: 4}

// checksums returns the MD5 of each file of a line table, by its number. debug/dwarf reads them, but keeps them to itself.
func checksums(table []byte, order binary.ByteOrder) map[int][]byte {
	const versionAt, opcodeCountAt = 4, 17
	if len(table) <= opcodeCountAt || order.Uint16(table[versionAt:]) != 5 {
		return nil
	}
	header := bytes.NewBuffer(table[opcodeCountAt:])
	header.Next(int(table[opcodeCountAt]))
	if _, ok := readEntries(header); !ok { // The folders.
		return nil
	}
	sums, _ := readEntries(header)
	return sums
}

// readEntries reads a list of folders or files, which starts by saying what fields each has.
func readEntries(header *bytes.Buffer) (sums map[int][]byte, ok bool) {
	next := func() uint64 {
		n, _ := binary.ReadUvarint(header) // At the end of the data, the checks below fail.
		return n
	}
	type field struct{ content, form uint64 }
	var fields []field
	for range uint8(next()) {
		fields = append(fields, field{next(), next()})
	}
	count := next()
	if count > uint64(header.Len()) {
		return nil, false
	}
	sums = map[int][]byte{}
	for i := range int(count) {
		for _, f := range fields {
			switch size, fixed := formSizes[f.form]; {
			case fixed && f.content == contentMD5:
				sums[i] = header.Next(size)
			case fixed:
				header.Next(size)
			case f.form == formNumber:
				next()
			case f.form == formString:
				_, _ = header.ReadBytes(0)
			default:
				return nil, false
			}
		}
	}
	return sums, true
}
