package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"

	"github.com/hyphel-memory/hyphel/api/auth"
	"github.com/hyphel-memory/hyphel/internal/config"
)

// checkExposure refuses to serve beyond this machine by accident.
func checkExposure(c *config.Config) error {
	host, _, err := net.SplitHostPort(c.Addr)
	switch {
	case err != nil:
		return misuse("--addr: must be an address with a port, such as 127.0.0.1:7450")
	case (c.TLSCert == "") != (c.TLSKey == ""):
		return misuse("--tls-cert and --tls-key go together")
	case auth.IsLoopback(host):
		return nil
	case c.TLSCert == "" && !c.BehindProxy:
		return misuse("--addr: beyond a loopback address, give --tls-cert and --tls-key, or --behind-proxy if a proxy in front does TLS")
	case len(c.Hosts()) == 0:
		return misuse("--allowed-hosts: beyond a loopback address, list the host names that clients use")
	}
	return nil
}

// listen returns the listeners to serve on. The last is plain and on loopback, for the
// commands of this machine. A background server has no other, and takes any free port
// if need be, since its clients look it up.
func listen(c *config.Config, background bool) ([]net.Listener, error) {
	const anyPort = "127.0.0.1:0"
	host, _, _ := net.SplitHostPort(c.Addr)
	exposed, addr := c.TLSCert != "" || !auth.IsLoopback(host), c.Addr
	if background && exposed {
		addr = anyPort
	}
	first, err := net.Listen("tcp", addr)
	if err != nil && background {
		first, err = net.Listen("tcp", anyPort)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port with --addr", err)
	}
	if background || !exposed {
		return []net.Listener{first}, nil
	}
	if c.TLSCert != "" {
		certificate, err := tls.LoadX509KeyPair(c.TLSCert, c.TLSKey)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("--tls-cert, --tls-key: %w", err), first.Close())
		}
		first = tls.NewListener(first, &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12})
	}
	local, err := net.Listen("tcp", anyPort)
	if err != nil {
		return nil, errors.Join(err, first.Close())
	}
	return []net.Listener{first, local}, nil
}
