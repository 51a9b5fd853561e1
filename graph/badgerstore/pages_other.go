//go:build !linux

package badgerstore

import "github.com/dgraph-io/badger/v4"

// Elsewhere, the system's own tools leave clean pages of files out of a process's memory.

func mappedBytes() uint64 { return 0 }

func dropPages(string, []badger.TableInfo) {}
