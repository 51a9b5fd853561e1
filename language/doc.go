// Package language declares how Hyphel reads a text: a [Reader] turns it into statements,
// and a [Judge] says how one statement bears on another. Package reader implements the first,
// and package judge the second.
//
// It also has the small tests of English that run on stored turns, and reads the orders to
// remember a text or to keep it off the record. Names, times and secrets are left to package
// entities, and who may be shown a text to package audience.
package language
