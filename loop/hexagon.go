package loop

// HardwareLoop is a loop that needs no compare and branch, on Hexagon or on Cortex-M.
type HardwareLoop struct {
	Register string `json:"register"` // "loop0", "loop1", or LinkRegister.
	Count    string `json:"count"`    // "immediate" or "register".
	Extended bool   `json:"extended"` // The body is so far away that the set-up needs an extended operand.
	Packets  int    `json:"packets,omitempty"`

	// TailPredicated says that the hardware also switches off the vector lanes past the end.
	TailPredicated bool `json:"tailPredicated,omitempty"`
}

// Pipelined is a software-pipelined loop. A field is 0 where the backend does not give it.
type Pipelined struct {
	II     int  `json:"ii,omitempty"`
	Stages int  `json:"stages,omitempty"`
	Window bool `json:"window,omitempty"` // By the window scheduler, after modulo scheduling failed.
}

func (HardwareLoop) Pass() Pass { return PassHardwareLoop }
func (Pipelined) Pass() Pass    { return PassPipeline }

// Codes of the software pipeliner, beside ControlFlow, OuterLoop and NotProfitable.
const (
	NoHardwareLoop Code = "no-hardware-loop"
	NoSchedule     Code = "no-schedule"
)

// SlotsPerPacket is how many instructions a Hexagon packet can hold.
const SlotsPerPacket = 4

// Machine is what one pass through a copy's loop costs on Hexagon, as counted in its assembly.
type Machine struct {
	Packets       int  `json:"packets"`                 // On the longest path.
	FewestPackets int  `json:"fewestPackets,omitempty"` // On the shortest path, if that is shorter.
	Slots         int  `json:"slots"`                   // The instructions in Packets, without nops.
	Partial       bool `json:"partial,omitempty"`       // Inner loops or calls take more time.
	Elements      int  `json:"elements"`                // The source iterations that the pass performs.

	HVXBytes   int      `json:"hvxBytes,omitempty"`   // The length of the HVX registers in use; 0 for none.
	NoHVX      string   `json:"noHvx,omitempty"`      // Why vector code uses no HVX register.
	Unaligned  []Access `json:"unaligned,omitempty"`  // HVX accesses that are not known to be aligned.
	LaneByLane bool     `json:"laneByLane,omitempty"` // Vectors are loaded or stored one element at a time.
}

// PacketsPerElement returns the packets spent on one source iteration.
func (m Machine) PacketsPerElement() float64 {
	return float64(m.Packets) / float64(max(m.Elements, 1))
}

// Remainders returns those of a loop's copies that run what the main copy c leaves over.
// It returns none if they cannot be told from the remainders of another main copy.
func (c Copy) Remainders(copies []Copy) []Copy {
	var remainders []Copy
	mains := 0
	for _, other := range copies {
		switch {
		case other.Symbol != c.Symbol || other.Call != c.Call:
		case other.Role == Main:
			mains++
		case other.Role == Remainder:
			remainders = append(remainders, other)
		}
	}
	if mains > 1 {
		return nil
	}
	return remainders
}
