//go:build !amd64

package kernel

func supported() []*Set { return []*Set{portable} }
