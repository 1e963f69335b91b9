package sample

// A mapping is code of a binary in a process's memory.
type mapping struct {
	start, size, offset uint64
	time                uint64
	binary              *Binary // Nil if it comes from no file.
}

// A birth is the moment at which a process got a new address space.
type birth struct {
	time   uint64
	parent uint32 // Whose mappings it took over, by a fork. It is 0 after an exec.
}

// processes is the history of all address spaces. Each CPU has its own buffer,
// so records come out of order; with the whole history, their order does not matter.
type processes struct {
	births   map[uint32][]birth
	mappings map[uint32][]mapping
}

// find returns the mapping that held an address of a process at some time.
func (p processes) find(pid uint32, time, address uint64) (found mapping, ok bool) {
	for range len(p.births) + 1 { // A damaged recording could make a process its own ancestor.
		var born birth
		for _, b := range p.births[pid] {
			if born.time <= b.time && b.time <= time {
				born = b
			}
		}
		for _, m := range p.mappings[pid] {
			if address-m.start < m.size && max(born.time, found.time) <= m.time && m.time <= time {
				found, ok = m, true
			}
		}
		if ok || born.parent == 0 {
			break
		}
		pid, time = born.parent, born.time
	}
	return found, ok
}
