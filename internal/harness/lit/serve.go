package lit

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"runtime/metrics"

	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

// WorkerCommand is the command of tosa-opt that must call Serve.
const WorkerCommand = "lit-worker"

// request asks a worker to run a pipeline in a folder.
type request struct {
	Folder string
	Stages []stage
}

// reply is what a shell with pipefail would have given.
type reply struct {
	Output []byte
	Status int
	// Spent says that the worker must run nothing more.
	Spent bool
}

// Tool runs tosa-opt on some arguments and on the standard streams of package os, and returns its exit status.
type Tool func(args []string) int

// Serve makes this process a worker. It runs the pipelines that come on standard input, until that ends.
//
// That spares a test a shell, and a process for each stage. The worker is a process of its own
// all the same, so that lit outlives a crash and can stop a test.
func Serve(tool Tool) error {
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	s := server{tool: tool}
	for {
		var asked request
		err := requests.Decode(&asked)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		answer, err := s.answer(asked)
		if err != nil {
			return err
		}
		if err := replies.Encode(answer); err != nil {
			return err
		}
	}
}

type server struct {
	tool Tool
	// piped counts the bytes that stages have written. A stage never frees what it has read from a pipe.
	piped int
}

// answer runs the stages one after another, each on all that the one before it has written.
func (s *server) answer(asked request) (answer reply, err error) {
	if err := os.Chdir(asked.Folder); err != nil {
		return answer, err
	}
	var passed []byte
	for i, st := range asked.Stages {
		// Both streams of the last stage go to the log, in the order in which they are written.
		st.JoinsErrors = st.JoinsErrors || i == len(asked.Stages)-1
		ran, err := s.run(st, passed)
		if err != nil {
			return answer, err
		}
		passed = ran.stdout
		answer.Output = append(answer.Output, ran.stderr...)
		s.piped += len(passed)
		if ran.status != 0 {
			answer.Status = ran.status
		}
	}
	answer.Output = append(answer.Output, passed...)
	answer.Spent = s.isSpent()
	return answer, nil
}

// isSpent reports whether the process holds something that could affect a later command, or much memory.
// Interned constants point into the files that are mapped, and a later command may write to those.
func (s *server) isSpent() bool {
	const mostMemory = 64 << 20
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	return diag.HasCrashed() || files.HasMapped() || heap[0].Value.Uint64()+uint64(s.piped) > mostMemory
}

type stageResult struct {
	stdout, stderr []byte
	status         int
}

func (s *server) run(st stage, input []byte) (ran stageResult, err error) {
	stdin, err1 := feed(input)
	stdout, finishStdout, err2 := collect()
	stderr, finishStderr, err3 := collect()
	if err := errors.Join(err1, err2, err3); err != nil {
		return ran, err
	}
	ownStdin, ownStdout, ownStderr := os.Stdin, os.Stdout, os.Stderr
	os.Stdin, os.Stdout, os.Stderr = stdin, stdout, stderr
	if st.JoinsErrors {
		os.Stderr = stdout
	}
	ran.status = s.tool(st.Args)
	os.Stdin, os.Stdout, os.Stderr = ownStdin, ownStdout, ownStderr
	if st.Negated {
		ran.status = negated(ran.status)
	}
	ran.stdout, ran.stderr = finishStdout(), finishStderr()
	return ran, stdin.Close()
}

// negated is the exit status of `not`. A crash is not the failure that a test means by that.
func negated(status int) int {
	if 0 < status && status < firstAbnormalStatus {
		return 0
	}
	return 1
}

// feed returns a pipe that gives the data.
func feed(data []byte) (*os.File, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	go func() {
		_, _ = writer.Write(data) // a stage need not read its input
		_ = writer.Close()
	}()
	return reader, nil
}

// collect returns a pipe, and a function that closes it and returns what was written to it.
func collect() (pipe *os.File, finish func() []byte, err error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	written := make(chan []byte)
	go func() {
		var all bytes.Buffer
		_, _ = all.ReadFrom(reader) // our own pipe can only end
		_ = reader.Close()
		written <- all.Bytes()
	}()
	return writer, func() []byte {
		_ = writer.Close()
		return <-written
	}, nil
}
