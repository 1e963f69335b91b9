package program

import (
	"debug/elf"
	"slices"
)

// A Block is a run of instructions that is entered only at its start, and left only at its end.
//
// Vector code is told by blocks: a vector loop has its scalar counters, and a sample tends to land just after the instruction that took the time.
type Block struct {
	addresses
	// Vectors has the addresses of its vector instructions. It is empty unless there are enough to make it vector code.
	Vectors []uint64

	startsLoop bool // A later instruction jumps back to it.
}

// A block is vector code if at least one in sparsestVectors of its instructions is. Vector code that
// gathers its operands lane by lane is denser than that, and scalar code that copies a struct seldom is.
const sparsestVectors = 8

// An instruction is what the division into blocks needs to know of one.
type instruction struct {
	size   int
	vector bool   // It works on several lanes.
	leaves bool   // It is a jump or a return.
	target uint64 // Of a jump. It is 0 if a register holds it.
}

// decoders read the instruction at the start of code. They always take at least one byte.
var decoders = map[elf.Machine]func(code []byte, address uint64) instruction{
	elf.EM_X86_64:  decodeX86,
	elf.EM_AARCH64: decodeArm64,
}

// IsVectorCode reports whether the instruction at an address lies in a block of vector code.
func (f *File) IsVectorCode(address uint64) bool {
	return len(f.blockAt(address).Vectors) > 0
}

// blockAt returns an empty block where the code cannot be read.
func (f *File) blockAt(address uint64) Block {
	blocks := f.Blocks(address)
	if i, found := slices.BinarySearchFunc(blocks, address, Block.locate); found {
		return blocks[i]
	}
	return Block{}
}

// Blocks returns the blocks of the function that holds an address, in order.
func (f *File) Blocks(address uint64) []Block {
	fn, ok := f.frames().functionAt(address)
	if !ok || decoders[f.elf.Machine] == nil {
		return nil
	}
	if _, known := f.blocks[fn.start]; !known {
		f.blocks[fn.start] = divide(f.code(fn.addresses), fn.start, decoders[f.elf.Machine])
	}
	return f.blocks[fn.start]
}

func divide(code []byte, start uint64, decode func([]byte, uint64) instruction) (blocks []Block) {
	var instructions []instruction
	targets, loopStarts := map[uint64]bool{}, map[uint64]bool{}
	for offset := 0; offset < len(code); {
		in := decode(code[offset:], start+uint64(offset))
		instructions, targets[in.target] = append(instructions, in), true
		if in.target <= start+uint64(offset) {
			loopStarts[in.target] = true
		}
		offset += in.size
	}
	block, count := Block{addresses: addresses{start, start}}, 0
	for i, in := range instructions {
		if in.vector {
			block.Vectors = append(block.Vectors, block.end)
		}
		block.end, count = block.end+uint64(in.size), count+1
		if in.leaves || targets[block.end] || i == len(instructions)-1 {
			if len(block.Vectors)*sparsestVectors < count {
				block.Vectors = nil
			}
			block.startsLoop = loopStarts[block.start]
			blocks = append(blocks, block)
			block, count = Block{addresses: addresses{block.end, block.end}}, 0
		}
	}
	return blocks
}
