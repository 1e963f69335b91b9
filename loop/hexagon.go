package loop

// HardwareLoop is a Hexagon zero-overhead loop.
type HardwareLoop struct {
	Register string `json:"register"` // "loop0" or "loop1".
	Count    string `json:"count"`    // "immediate" or "register".
	Extended bool   `json:"extended"` // The body is so far away that the set-up needs an extended operand.
	Packets  int    `json:"packets,omitempty"`
}

// Pipelined is a software-pipelined loop. A field is 0 where the backend does not give it.
type Pipelined struct {
	II     int `json:"ii,omitempty"`
	Stages int `json:"stages,omitempty"`
}

func (HardwareLoop) Pass() Pass { return PassHardwareLoop }
func (Pipelined) Pass() Pass    { return PassPipeline }
