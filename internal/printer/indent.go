package printer

// Indented implements ir.Indenter.
func (p *printer) Indented(write func()) {
	p.indent += indentStep
	write()
	p.indent -= indentStep
}
