package facts

import (
	"slices"
	"strconv"
	"strings"

	"loopls/llvm/facts/symbolic"
	"loopls/llvm/ir"
	"loopls/llvm/names"
)

// A content is what a cell holds in one of its versions.
type content struct {
	cell *Cell
	Version
}

func (v *Values) load(in *ir.Instruction) (symbolic.Expr, bool) {
	switch {
	case isVolatileOrAtomic(in):
		return symbolic.Expr{}, false
	case v.isExact(), v.nominal.looksThrough(in):
		return v.read(in), true
	}
	return v.nominal.firstLoad(in)
}

// read returns the value that a load or an accessor gets.
func (v *Values) read(reader *ir.Instruction) symbolic.Expr {
	return v.content(content{v.cellOf(reader), v.versionRead(reader)})
}

func (v *Values) contentAfter(c *Cell, b *ir.Block) symbolic.Expr {
	return v.content(content{c, v.versionAfter(c, b)})
}

// content gives the exact reading a symbol that is defined when a proof needs it, so that a count can
// be said in the variable's name. The nominal reading gets the value itself, if all ways agree on one.
func (v *Values) content(c content) symbolic.Expr {
	value, known := v.contents[c]
	if known {
		return value
	}
	origin, bounds := Origin{Version: c.Version, Cell: c.cell}, symbolic.Range{}
	if v.isExact() {
		bounds = v.typeRange(c.cell)
		v.contents[c] = v.NewSymbol(origin, bounds, func() []symbolic.Expr { return v.define(c, bounds) }).Expr()
		return v.contents[c]
	}
	v.contents[c] = v.namedSymbol(c.cell.Reader.Name+" "+strconv.Itoa(len(v.contents)), origin).Expr()
	if value, ok := agreed(v.define(c, bounds)); ok {
		v.contents[c] = value
	}
	return v.contents[c]
}

// typeRange falls back on how the value is used for an extern variable, which has no debug information.
func (f *Function) typeRange(c *Cell) symbolic.Range {
	bits, class := f.bits(c.Reader.Type()), f.module.Names.Object(c.Reader).Class()
	usedUnsigned := func(user *ir.Instruction) bool {
		return user.Op == "zext" || user.Op == "icmp" && strings.HasPrefix(user.Predicate(), "u")
	}
	if class == names.Unsigned || c.Reader.Type() == "ptr" || class == names.Other && slices.ContainsFunc(f.Users(c.Reader.Name), usedUnsigned) {
		return symbolic.Unsigned(bits)
	}
	return symbolic.Signed(bits)
}

// define lists the values of which a content is one. It returns none if they are not known.
func (v *Values) define(c content, bounds symbolic.Range) []symbolic.Expr {
	if c.Write != nil {
		w := v.lastWrite(c.cell, c.Block, slices.Index(c.Block.Instructions, c.Write)+1)
		if w == nil || w.in.Op != "store" || w.in.Type() != c.cell.Reader.Type() || v.overlap(w.region, c.cell.region) != identical {
			return nil
		}
		return []symbolic.Expr{v.valueIn(w.in.Operand(0), bounds)}
	}
	preds := v.ForwardPreds(c.Block)
	if isHeader(c.Block) || v.isIrreducible(c.Block) || len(preds) < 2 {
		return nil
	}
	values := make([]symbolic.Expr, len(preds))
	for i, pred := range preds {
		values[i] = v.contentAfter(c.cell, pred)
	}
	if !v.isExact() {
		return values
	}
	return v.extremum(c.Block, preds, values)
}
