package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"

	"loopls/advice"
	"loopls/report"
)

// shownPerRanking keeps the choice small enough for a message. The command line lists all.
const shownPerRanking = 2

// explore ranks hints for a loop on the first target, and applies the one that the user chooses.
func (s *server) explore(ctx context.Context, at *protocol.TextDocumentPositionParams) (any, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	progress := s.showProgress("Exploring hints", cancel)
	defer progress.end()
	requested, err := s.awaitFreshLoop(ctx, at)
	if err != nil {
		return nil, err
	}
	v := requested.loop.results[0]
	e, err := s.advisor(v).Explore(ctx, v.loop, advice.ExploreOptions{Progress: progress.report})
	if progress.end(); err != nil {
		return nil, err
	}
	var choices []choice
	var candidates []advice.Candidate
	message := e.Caveat()
	for _, ranking := range e.Rankings {
		trip := "At " + report.Count(ranking.Trip, "iteration")
		for i, c := range ranking.Candidates {
			if c.Current {
				message += fmt.Sprintf(" %s, the loop as written takes %s%s.", trip, c.CyclesText(), map[bool]string{true: ", which no hint beats"}[i == 0])
				break
			}
			if i < shownPerRanking {
				details := fmt.Sprintf("%s: %s → %s; %s cycles, %s, %s", trip, c.Name(), c.Result, c.CyclesText(),
					report.Count(c.Instructions, "instruction"), report.Count(c.Spills, "spill"))
				if c.Promise != "" {
					details += "; " + c.Promise
				}
				choices, candidates = append(choices, choice{c.Name(), report.Printable(details)}), append(candidates, c)
			}
		}
	}
	if len(requested.labels) > 1 {
		message = requested.labels[0] + ": " + message
	}
	if len(choices) == 0 {
		s.showInfo(message)
		return nil, nil
	}
	chosen, err := s.choose(ctx, message, choices)
	if chosen < 0 {
		return nil, err
	}
	return nil, s.edit(requested.document, v.snapshot.text, v.target, change{label: candidates[chosen].Name(), edits: candidates[chosen].Edits})
}
