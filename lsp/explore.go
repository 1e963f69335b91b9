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
	return nil, s.edit(requested.document, v.snapshot.text, v.target, change{edits: candidates[chosen].Edits})
}

// exploreQuestion offers each hint that beats the loop as written at some trip count. It gives the hint's cycles at
// the other counts too, where it may lose.
func exploreQuestion(e *advice.Exploration) (question PickParams, offered []advice.Candidate) {
	for _, ranking := range e.Rankings {
		for place, c := range ranking.Candidates {
			if c.Current {
				question.Notes = append(question.Notes, fmt.Sprintf("%s, the loop as written takes %s cycles per iteration.", atTrip(ranking), c.CyclesText()))
				break
			}
			if place < shownPerRanking && !slices.ContainsFunc(offered, hasHintOf(c)) {
				offered = append(offered, c)
			}
		}
	}
	for _, c := range offered {
		details := []string{report.Plain(strings.Join([]string{c.Result, report.Count(c.Instructions, "instruction"), report.Count(c.Spills, "spill")}, ", "))}
		for _, ranking := range e.Rankings {
			if i := slices.IndexFunc(ranking.Candidates, hasHintOf(c)); i >= 0 {
				details = append(details, fmt.Sprintf("%s: %s cycles per iteration", atTrip(ranking), ranking.Candidates[i].CyclesText()))
			}
		}
		if c.Promise != "" {
			details = append(details, promiseText(c.Promise))
		}
		question.Choices = append(question.Choices, Choice{report.Plain(c.Name()), details})
	}
	question.Title, question.Notes = "These hints beat the loop as written.", append(question.Notes, e.Caveat())
	switch {
	case len(offered) == 0:
		question.Title = "No hint beats the loop as written."
	case len(e.Rankings) > 1:
		question.Title = "These hints beat the loop as written, at one count or both."
	}
	return question, offered
}

func atTrip(ranking advice.Ranking) string { return "At " + report.Count(ranking.Trip, "iteration") }

func hasHintOf(c advice.Candidate) func(advice.Candidate) bool {
	return func(other advice.Candidate) bool { return other.Hint == c.Hint && !other.Current }
}
