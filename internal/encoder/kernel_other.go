//go:build !amd64 || purego

package encoder

func assemblyKernels() []kernel { return nil }
