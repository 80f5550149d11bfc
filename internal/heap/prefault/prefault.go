// Package prefault, when it is linked in, has a second core map the heap that starting up is
// about to fill. A short run otherwise spends a tenth of its time taking those pages one by one.
// It imports almost nothing, so that it is initialized before the packages that it serves.
package prefault
