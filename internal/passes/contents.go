package passes

import "slices"

// Contains reports whether any pass of the pipeline, or of one nested in it, is wanted.
func (p *Pipeline) Contains(wanted func(*Pass) bool) bool {
	return slices.ContainsFunc(p.steps, func(s step) bool {
		if s.nested != nil {
			return s.nested.Contains(wanted)
		}
		return wanted(s.instance.Pass)
	})
}
