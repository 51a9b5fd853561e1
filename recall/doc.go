// Package recall is the way out of the graph: search, ranking, lists and graph
// queries, and the records as a caller sees them.
//
// An [Index] keeps each user's records in memory, without their texts, and
// follows the store's change log, so a read sees every write before it. It can
// always be rebuilt. Its only writes are vectors and counts of use; all others
// are left to package learn.
package recall
