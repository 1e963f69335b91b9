package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"loopls/advice"
	"loopls/report"
)

// shownPerRanking keeps the choice small enough to read at once. The command line lists all.
const shownPerRanking = 2

// explore ranks hints for a loop on the first target that compiles, and applies the one that the user chooses.
func (s *server) explore(ctx context.Context, at *protocol.TextDocumentPositionParams) (any, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	progress := s.showProgress("Exploring hints", cancel)
	defer progress.end()
	requested, err := s.awaitFreshLoop(ctx, at)
	if err != nil {
		return nil, err
	}
	v := requested.compiling[0]
	e, err := s.advisor(v).Explore(ctx, v.loop, advice.ExploreOptions{Progress: progress.report})
	if progress.end(); err != nil {
		return nil, err
	}
	question, candidates := exploreQuestion(e)
	s.mu.Lock()
	question.Title = requested.document.forTarget(v, question.Title)
	s.mu.Unlock()
	chosen, err := s.pick(ctx, question)
	if chosen < 0 {
		return nil, err
	}
	return nil, s.edit(requested.document, v.snapshot.text, v.target, change{label: candidates[chosen].Name(), edits: candidates[chosen].Edits})
}

// exploreQuestion offers each hint that beats the loop as written, once for all trip counts.
func exploreQuestion(e *advice.Exploration) (question PickParams, offered []advice.Candidate) {
	for _, ranking := range e.Rankings {
		trip := "At " + report.Count(ranking.Trip, "iteration")
		for place, c := range ranking.Candidates {
			if c.Current {
				question.Notes = append(question.Notes, fmt.Sprintf("%s, the loop as written takes %s cycles per iteration.", trip, c.CyclesText()))
				break
			}
			if place >= shownPerRanking {
				continue
			}
			i := slices.IndexFunc(offered, func(other advice.Candidate) bool { return other.Hint == c.Hint })
			if i < 0 {
				result := strings.Join([]string{c.Result, report.Count(c.Instructions, "instruction"), report.Count(c.Spills, "spill")}, ", ")
				i, offered = len(offered), append(offered, c)
				question.Choices = append(question.Choices, Choice{report.Plain(c.Name()), []string{report.Plain(result)}})
			}
			question.Choices[i].Details = append(question.Choices[i].Details, fmt.Sprintf("%s: %s cycles per iteration", trip, c.CyclesText()))
		}
	}
	for i, c := range offered {
		if c.Promise != "" {
			question.Choices[i].Details = append(question.Choices[i].Details, promiseText(c.Promise))
		}
	}
	question.Title, question.Notes = "These hints beat the loop as written.", append(question.Notes, e.Caveat())
	if len(offered) == 0 {
		question.Title = "No hint beats the loop as written."
	}
	return question, offered
}
