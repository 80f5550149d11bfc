package interp

import (
	"sync"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/ir"
)

// tolerated belongs to no machine, since a command runs one module on many, and is to warn once.
var tolerated struct {
	sync.Mutex
	warners map[*ir.Op]func(*diag.Diagnostic)
	warned  map[*ir.Op]bool
}

// WarnOf has warn called once for each operation of a module whose unpredictable result a run goes on with.
func WarnOf(module *ir.Op, warn func(*diag.Diagnostic)) {
	tolerated.Lock()
	defer tolerated.Unlock()
	if tolerated.warners == nil {
		tolerated.warners, tolerated.warned = map[*ir.Op]func(*diag.Diagnostic){}, map[*ir.Op]bool{}
	}
	tolerated.warners[module] = warn
}

// Tolerate reports that the operation has no defined result, and is given the one that all back ends agree on.
func (s *Step) Tolerate(reason string) {
	module := s.Op
	for module.Parent() != nil {
		module = module.Parent()
	}
	tolerated.Lock()
	defer tolerated.Unlock()
	if warn := tolerated.warners[module]; warn != nil && !tolerated.warned[s.Op] {
		tolerated.warned[s.Op] = true
		warn(diag.Advicef(s.Loc.Pos, "'%s' op %s", s.Name(), reason))
	}
}
