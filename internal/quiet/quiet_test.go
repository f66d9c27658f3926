package quiet_test

import (
	"net"
	"testing"

	"golang.org/x/net/nettest"

	"github.com/overworld-mmo/overworld/internal/quiet"
)

func TestAQuietConnectionBehavesAsAnyOther(t *testing.T) {
	nettest.TestConn(t, func() (near, far net.Conn, stop func(), err error) {
		listener, err := nettest.NewLocalListener("tcp")
		if err != nil {
			return nil, nil, nil, err
		}
		defer listener.Close()
		if near, err = quiet.Dialing(new(net.Dialer).DialContext)(t.Context(), "tcp", listener.Addr().String()); err != nil {
			return nil, nil, nil, err
		}
		if far, err = listener.Accept(); err != nil {
			return nil, nil, nil, err
		}
		return near, far, func() { _, _ = near.Close(), far.Close() }, nil
	})
}
