package cache

import (
	"bytes"
	"encoding/gob"
	"os"
)

// WriteInputs stores inputs in a file, beside something large that was made from them.
func WriteInputs(path string, inputs Inputs) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(inputs); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o600)
}

// ReadInputs reads what WriteInputs stored. A file that is only half written is an error.
func ReadInputs(path string) (inputs Inputs, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&inputs)
	}
	return inputs, err
}
