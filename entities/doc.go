// Package entities says what a text mentions: names and the relations between
// them, times, and secrets.
//
// It reads English by rules and word lists, with no network and no LLM. Any
// string is valid input, and every offset counts bytes of that string. The
// package keeps nothing about a user: which names are the same entity, and what
// to do about a secret, are left to the caller.
package entities
