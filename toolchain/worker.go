package toolchain

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// cleanUpTime is how long a cancelled worker may take before it is killed.
const cleanUpTime = 500 * time.Millisecond

// Delegate runs a worker at a low priority, sends it a task, and returns what it prints.
// The worker reads the task with ReadTask, and so ends when ctx or this program does.
func Delegate(ctx context.Context, worker []string, task any) ([]byte, error) {
	var out bytes.Buffer
	cmd := exec.CommandContext(ctx, worker[0], worker[1:]...)
	cmd.Args[0] = os.Args[0] // For whoever lists processes.
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr, cmd.Cancel, cmd.WaitDelay = &out, os.Stderr, stdin.Close, cleanUpTime
	if err := startInBackground(cmd); err != nil {
		return nil, fmt.Errorf("cannot start the analysis; if loopls was moved or upgraded, restart it: %w", err)
	}
	sent := gob.NewEncoder(stdin).Encode(task)
	if err := errors.Join(cmd.Wait(), sent); err != nil {
		return nil, fmt.Errorf("the analysis ended early, and the log may say why: %w", err)
	}
	return out.Bytes(), nil
}

// ReadTask is a worker's side of Delegate. The context ends when the answer is no longer wanted.
func ReadTask(ctx context.Context, in io.Reader, task any) (context.Context, error) {
	if err := gob.NewDecoder(in).Decode(task); err != nil {
		return nil, fmt.Errorf("cannot read the task: %w", err)
	}
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		_, _ = io.Copy(io.Discard, in) // An error ends the input too.
		cancel()
	}()
	return ctx, nil
}

type sentFlag struct {
	Class       class
	Name, Value string
}

// GobEncode lets a Command be part of a task.
func (a Args) GobEncode() ([]byte, error) {
	var sent []sentFlag
	for _, f := range a.flags {
		sent = append(sent, sentFlag{f.class, f.name, f.value})
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(sent)
	return data.Bytes(), err
}

// GobDecode is the reverse of GobEncode.
func (a *Args) GobDecode(data []byte) error {
	var sent []sentFlag
	err := gob.NewDecoder(bytes.NewReader(data)).Decode(&sent)
	for _, f := range sent {
		a.flags = append(a.flags, flag{f.Class, f.Name, f.Value})
	}
	return err
}
