// Package packs holds the built-in packs, which assets/internal/art generates.
package packs

import "embed"

// FS has one folder for each pack, named by its id.
//
//go:embed */*.toml */*.png */*.wav
var FS embed.FS

// Licence is a copy of the project's, which goes with copies of this art.
//
//go:embed LICENSE
var Licence string
