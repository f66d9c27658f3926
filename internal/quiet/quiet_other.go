//go:build !linux

package quiet

import "net"

func wrap(plain net.Conn) net.Conn { return plain }
