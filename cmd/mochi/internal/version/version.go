// Package version holds the program's version. The file VERSION is its one
// source, which the build and the packages read too.
package version

import (
	_ "embed"
	"strings"
)

//go:embed VERSION
var file string

// String returns the version, such as "1.2.3".
func String() string { return strings.TrimSpace(file) }
