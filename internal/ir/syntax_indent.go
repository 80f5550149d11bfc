package ir

// Indenter is a Writer that can indent part of a custom form one level further.
type Indenter interface{ Indented(write func()) }
