package program

import (
	"debug/elf"
	"io"
)

// WriteLoaded writes the code and data of the program at a path, without its debug information and its build id.
// Two builds that write the same bytes behave the same.
func WriteLoaded(w io.Writer, path string) error {
	file, err := elf.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // It was only read.
	for _, section := range file.Sections {
		if section.Flags&elf.SHF_ALLOC == 0 || section.Type == elf.SHT_NOTE || section.Type == elf.SHT_NOBITS {
			continue
		}
		if _, err := io.Copy(w, section.Open()); err != nil {
			return err
		}
	}
	return nil
}
