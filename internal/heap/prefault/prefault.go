// Package prefault has the kernel map memory before it is used. As the program begins, it has a
// second core map the heap that starting up is about to fill: a short run otherwise spends a tenth
// of its time on those faults. It imports almost nothing, so it is initialized before what it serves.
package prefault
