// Package quiet reads and writes sockets without telling Go's scheduler.
//
// An ordinary system call wakes the runtime's monitor thread, which then looks in
// every 20 µs for as long as anything runs. A node that hears from NATS or
// PostgreSQL between its ticks would pay for that all through each of them.
package quiet

import (
	"context"
	"net"
)

// Dial is the shape of net.Dialer.DialContext.
type Dial = func(ctx context.Context, network, address string) (net.Conn, error)

// Dialing makes quiet the connections that dial opens, on Linux.
func Dialing(dial Dial) Dial {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		plain, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return wrap(plain), nil
	}
}
