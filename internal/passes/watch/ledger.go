package watch

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"tosa-opt/internal/passes"
)

// ledger keeps an account for each stage of a run, in the order in which they first end.
type ledger[T any] struct {
	// Merged gives all runs of one pass the same account.
	Merged bool

	mu       sync.Mutex
	accounts []account[T]
}

type account[T any] struct {
	name string
	pass *passes.Instance // tells apart two runs of one pass
	sum  T
}

func (l *ledger[T]) charge(name string, pass *passes.Instance, add func(sum *T)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.IndexFunc(l.accounts, func(a account[T]) bool { return a.name == name && (l.Merged || a.pass == pass) })
	if i < 0 {
		i, l.accounts = len(l.accounts), append(l.accounts, account[T]{name: name, pass: pass})
	}
	add(&l.accounts[i].sum)
}

func writeTitle(out io.Writer, title string) {
	const rule = "===-------------------------------------------------------------------------===\n"
	fmt.Fprintf(out, "%s%25s... %s report ...\n%s", rule, "", title, rule)
}
