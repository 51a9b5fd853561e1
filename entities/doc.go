// Package entities finds the names in an English text, and the relations between them. Dates
// are left to package times beneath it, and secrets to package secrets.
//
// It works by rules and word lists. Any string is valid input, and every offset counts its
// bytes. Which names are the same entity is left to package graph.
package entities
