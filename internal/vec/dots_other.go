//go:build !(amd64 || arm64) || purego

package vec

func dots(dst []int32, query, rows []int8) { dotsPortable(dst, query, rows) }
