package analysis

import (
	"bytes"
	"encoding/gob"

	"loopls/frontend"
	"loopls/loop"
)

// A Result is the analysis of a whole file. It is never changed.
type Result struct {
	Unit    loop.Unit
	Headers []string              // All files that the compiler read, besides Input.File.
	Source  func() *frontend.File // Input.File, parsed when first asked for.
	Graph   *CallGraph            // For previews. Nil if the file did not compile.

	detached bool
}

// portable is a Result as the cache holds it.
type portable struct {
	Unit    loop.Unit
	Headers []string
	Graph   *CallGraph
}

func (r *Result) portable() portable { return portable{r.Unit, r.Headers, r.Graph} }

func (p portable) result(root string, source func() *frontend.File) *Result {
	p.Unit.Root = root
	return &Result{Unit: p.Unit, Headers: p.Headers, Graph: p.Graph, Source: source, detached: true}
}

// Detached returns the result fit for keeping. A fresh one's names are
// parts of the compiler's output, and would keep all those megabytes alive.
func (r *Result) Detached() (*Result, error) {
	if r.detached {
		return r, nil
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(r.portable()); err != nil {
		return nil, err
	}
	var p portable
	err := gob.NewDecoder(&data).Decode(&p)
	return p.result(r.Unit.Root, r.Source), err
}
