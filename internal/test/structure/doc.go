// Package structure tests the shape of the code: which package may import which, and what other programs can use.
package structure
