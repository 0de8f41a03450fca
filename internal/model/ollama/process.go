package ollama

import (
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// A process is a program that, with all its descendants, never outlives rigor.
type process struct {
	killAll func()
	exited  chan struct{}
	// err and output may be read once exited is closed.
	err    error
	output tail
}

func startProcess(cmd *exec.Cmd) (*process, error) {
	p := &process{exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	cmd.WaitDelay = 100 * time.Millisecond // An orphaned descendant would hold the output open.
	killAll, err := startTethered(cmd)
	if err != nil {
		return nil, err
	}
	p.killAll = sync.OnceFunc(killAll)
	go func() {
		p.err = cmd.Wait()
		p.killAll()
		close(p.exited)
	}()
	return p, nil
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) stop() {
	p.killAll()
	<-p.exited
}

// lastWords says how a process that has exited ended.
func (p *process) lastWords() string {
	return fmt.Sprintf("%s (%v)", strings.Join(strings.Fields(string(p.output)), " "), p.err)
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(b []byte) (int, error) {
	const kept = 400
	*t = append(*t, b...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(b), nil
}
