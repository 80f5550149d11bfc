package printer

// Indented implements ir.Writer.
func (p *printer) Indented(write func()) {
	p.indent += indentStep
	write()
	p.indent -= indentStep
}
