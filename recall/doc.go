// Package recall is the way out of the graph. It searches memories and turns, and has the
// records as a caller sees them. A search goes through these stages:
//
//	read (package language) → rank (package rank, on package index) → filter (package audience)
//
// Beneath it, package block builds the context for a message, package quote chooses what that
// quotes, package browse lists and walks the graph, and package cognition is the one [RankingHook].
// Its only writes are counts of use.
package recall
