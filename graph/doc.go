// Package graph holds Hyphel's records (memories, links, entities and turns)
// and the rules that keep them consistent.
//
// A [Store] only keeps records. Every rule is a function of this package that
// runs inside one of the store's transactions, so it holds on every store.
// Understanding a text is left to package language, and search to package recall.
package graph
