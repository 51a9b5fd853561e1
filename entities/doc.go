// Package entities completes the names that the reader's model marks in an English text.
// Dates are left to package times beneath it, and secrets to package
// secrets.
//
// Any string is valid input, and every offset counts its bytes. Which names are the same entity is
// left to package graph.
package entities
