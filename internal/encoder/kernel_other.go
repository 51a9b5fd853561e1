//go:build !(amd64 || arm64) || purego

package encoder

func assemblyKernels() []kernel { return nil }
