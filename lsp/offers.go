package lsp

import (
	"slices"
	"strings"

	"loopls/advice"
	"loopls/internal/lists"
	"loopls/loop"
	"loopls/report"
)

// An offer is one change, however many targets it was verified for. Its texts are plain.
type offer struct {
	search *fixSearch // The first that found it.
	index  int        // Among that search's fixes.
	// effects say what it gains on each of those targets, and on no other.
	effects  []string
	promises []string
}

func (o offer) fix() loop.Fix { return o.search.loop.Fixes[o.index] }

func (o offer) makes(fix loop.Fix) bool {
	own := o.fix()
	return slices.Equal(own.Edits, fix.Edits) && slices.Equal(own.Flags, fix.Flags)
}

// text is the offer on one line.
func (o offer) text() string {
	return report.Plain(report.FixText(loop.Fix{
		Title: o.fix().Action + " → " + strings.Join(o.effects, "; "), Promise: strings.Join(o.promises, "; "),
	}))
}

func (o offer) choice() Choice {
	return Choice{report.Plain(o.fix().Action), slices.Concat(o.effects, lists.Map(o.promises, promiseText))}
}

func promiseText(promise string) string { return "You promise: " + report.Plain(promise) }

// offers returns the fixes that are known for a loop, and whether no more can be found. It needs the lock.
func (d *document) offers(p *placedLoop) (searched bool, offers []offer) {
	searched = true
	for _, v := range p.compiling() {
		search := d.searchOf(v)
		if search == nil || !search.succeeded() {
			searched = searched && !advice.Wanted(v.loop)
			continue
		}
		for index, fix := range search.loop.Fixes {
			i := slices.IndexFunc(offers, func(o offer) bool { return o.makes(fix) })
			if i < 0 {
				i, offers = len(offers), append(offers, offer{search: search, index: index})
			}
			o, effect := &offers[i], fix.Effect
			if fix.Gain > 0 {
				effect += ", " + report.GainText(fix)
			}
			o.effects = append(o.effects, report.Plain(d.forTarget(v, effect)))
			if fix.Promise != "" && !slices.Contains(o.promises, fix.Promise) {
				o.promises = append(o.promises, fix.Promise)
			}
		}
	}
	return searched, offers
}

// offerOf returns the offer that holds a fix of a search, unless that search is out of date. It needs the lock.
func (d *document) offerOf(search *fixSearch, fix loop.Fix) (offer, bool) {
	for _, p := range d.placed().loops {
		if slices.ContainsFunc(p.compiling(), func(v placedResult) bool { return d.searchOf(v) == search }) {
			_, offers := d.offers(p)
			return offers[slices.IndexFunc(offers, func(o offer) bool { return o.makes(fix) })], true
		}
	}
	return offer{}, false
}

// noFix says why a loop has no fix, once for all targets that agree. It needs the lock.
func (d *document) noFix(p *placedLoop) string {
	var reasons, labelled []string
	for _, v := range p.compiling() {
		if search := d.searchOf(v); search != nil && search.succeeded() && search.loop.NoFix != "" {
			reasons, labelled = append(reasons, search.loop.NoFix), append(labelled, d.forTarget(v, search.loop.NoFix))
		}
	}
	if len(reasons) == d.columnCount() && len(lists.Distinct(reasons)) == 1 {
		return report.Plain(reasons[0])
	}
	return report.Plain(strings.Join(labelled, "; "))
}

// forTarget says which target a text is about, if there are several.
func (d *document) forTarget(v placedResult, text string) string {
	if d.columnCount() > 1 {
		text = v.target.label() + ": " + text
	}
	return report.Printable(text)
}
