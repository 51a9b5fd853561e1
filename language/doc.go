// Package language reads English: where its sentences end, whether a sentence says
// what another text says, and what a message orders to be remembered or not.
//
// It works on one or two texts at a time, and keeps no state. Names, times and secrets
// are left to package entities, and who may be shown a text to package audience.
package language
