package lit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/support/files"
)

// worker is a process that is in Serve.
type worker struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
	// kill ends the process, and any delegate that it has started.
	kill context.CancelFunc
	// forget stops passing signals on to it.
	forget func()
}

// idleWorkers holds the workers between tests.
type idleWorkers struct {
	sync.Mutex
	all []*worker
}

func (idle *idleWorkers) put(w *worker) {
	idle.Lock()
	defer idle.Unlock()
	idle.all = append(idle.all, w)
}

// take returns nil if there is none.
func (idle *idleWorkers) take() (w *worker) {
	idle.Lock()
	defer idle.Unlock()
	if last := len(idle.all) - 1; last >= 0 {
		w, idle.all = idle.all[last], idle.all[:last]
	}
	return w
}

func (r *Runner) startWorker() (*worker, error) {
	life, kill := context.WithCancel(context.Background())
	process := exec.CommandContext(life, r.tool, WorkerCommand)
	process.Env = r.environment(process)
	requests, err1 := process.StdinPipe()
	replies, err2 := process.StdoutPipe()
	if err := errors.Join(err1, err2); err != nil {
		kill()
		return nil, err
	}
	forget, err := files.StartGroup(process)
	if err != nil {
		kill()
		return nil, err
	}
	return &worker{process, requests, json.NewDecoder(replies), kill, forget}, nil
}

// stop ends a worker, which has nothing to save.
func (w *worker) stop() {
	w.kill()
	_ = w.process.Wait() // it reports the kill
	w.forget()
}

// errWorkerLost says that a worker has given no reply.
var errWorkerLost = errors.New("the worker has ended")

func (r *Runner) ask(ctx context.Context, asked request) (answer reply, err error) {
	w := r.idle.take()
	if w == nil {
		w, err = r.startWorker()
		if err != nil {
			return answer, errWorkerLost
		}
	}
	cancelKill := context.AfterFunc(ctx, w.kill)
	if json.NewEncoder(w.requests).Encode(asked) != nil || w.replies.Decode(&answer) != nil {
		err = errWorkerLost
	}
	if cancelKill() && err == nil && !answer.Spent {
		r.idle.put(w)
	} else {
		w.stop()
	}
	return answer, err
}

// arePlain reports whether workers can run all lines. After any other line, a cd or an export could matter.
func arePlain(lines []commandLine) bool {
	return !slices.ContainsFunc(lines, func(line commandLine) bool { return plainPipeline(line.text) == nil })
}

// runInWorkers gives what runInShell would for plain pipelines, unless it loses a worker.
func (r *Runner) runInWorkers(ctx context.Context, lines []commandLine, scratch string) (output string, err error) {
	var log strings.Builder
	for _, line := range lines {
		log.WriteString(marker + line.heading() + "\n")
		answer, err := r.ask(ctx, request{scratch, plainPipeline(line.text)})
		log.Write(answer.Output)
		if err != nil {
			return log.String(), err
		}
		if answer.Status != 0 {
			return log.String(), fmt.Errorf("exit status %d", answer.Status)
		}
	}
	return log.String(), nil
}
