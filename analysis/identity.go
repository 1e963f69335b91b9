package analysis

import "loopls/loop"

// identify gives each loop the fingerprint and the sketch by which it is found again.
func (r *run) identify(loops []loop.Loop) {
	done := map[string]bool{}
	for _, l := range loops {
		if !done[l.File] {
			done[l.File] = true
			r.files.get(l.File).Identify(loops)
		}
	}
}
