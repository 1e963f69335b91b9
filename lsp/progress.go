package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/protocol"
)

// A progress shows that work is under way, until end is called.
type progress struct {
	end     context.CancelFunc
	reports chan protocol.WorkDoneProgressReport
}

// showProgress takes the lock. If cancel is not nil, the user can have it called.
func (s *server) showProgress(title string, cancel context.CancelFunc) progress {
	ctx, end := context.WithCancel(s.work)
	p := progress{end, make(chan protocol.WorkDoneProgressReport, 1)}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.client.can.Window.WorkDoneProgress {
		return p
	}
	token := protocol.String(fmt.Sprint("loopls-", s.nextNumber()))
	begin := protocol.WorkDoneProgressBegin{Kind: "begin", Title: title}
	if cancel != nil {
		s.cancellable[token], begin.Cancellable, begin.Percentage = cancel, new(true), new(uint32(0))
	}
	send := func(value any) {
		s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: encode(value)})
	}
	go func() {
		defer func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			delete(s.cancellable, token)
		}()
		if s.ask(protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil) != nil {
			return
		}
		for send(begin); ctx.Err() == nil; {
			select {
			case report := <-p.reports:
				send(report)
			case <-ctx.Done():
			}
		}
		send(protocol.WorkDoneProgressEnd{Kind: "end"})
	}()
	return p
}

// report drops a step rather than wait for the editor.
func (p progress) report(done, total int) {
	percent := uint32(100 * done / total) //nolint:gosec // From 0 to 100.
	select {
	case p.reports <- protocol.WorkDoneProgressReport{Kind: "report", Message: new(fmt.Sprintf("%d of %d", done, total)), Percentage: &percent}:
	default:
	}
}

func (s *server) cancelProgress(params *protocol.WorkDoneProgressCancelParams) error {
	if token, ok := params.Token.(protocol.String); ok && s.cancellable[token] != nil {
		s.cancellable[token]()
	}
	return nil
}
