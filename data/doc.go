// Package data holds the assets that are built into the binary.
//
// Each kind is embedded by its own explicit pattern. An export lands in ./data
// by default, and must never be embedded with them.
package data
