// Package bus carries packets between the nodes of a cluster, over NATS. A packet
// arrives at most once; the cluster's links make that reliable.
package bus

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/overworld-mmo/overworld/internal/quiet"
)

const (
	// The client's defaults take minutes to notice a dead link, and then give up.
	pingEvery      = 2 * time.Second
	reconnectAfter = 250 * time.Millisecond
)

// Options say how to reach NATS. All but URL are optional.
type Options struct {
	// URL is one or more, with commas between. It may hold a user and password,
	// or a token, and tls:// asks for TLS.
	URL string
	// Credentials is a .creds file, and NKey a file with a seed.
	Credentials, NKey string
	// CA, Certificate and Key are PEM files.
	CA, Certificate, Key string
	// Prefix keeps clusters on one NATS apart. Empty means "overworld".
	Prefix string
	Log    *slog.Logger
}

// A Bus is a connection to NATS, which it keeps up for as long as it is open.
type Bus struct {
	conn   *nats.Conn
	prefix string
}

// Connect fails if NATS cannot be reached now.
func Connect(o Options) (*Bus, error) {
	if o.Prefix == "" {
		o.Prefix = "overworld"
	}
	if strings.ContainsAny(o.Prefix, " \t\r\n*>\x00") {
		return nil, fmt.Errorf("the NATS prefix %q may not hold spaces or wildcards", o.Prefix)
	}
	options, err := o.forClient()
	if err != nil {
		return nil, err
	}
	conn, err := nats.Connect(o.URL, options...)
	if err != nil {
		if malformed, ok := errors.AsType[*url.Error](err); ok {
			err = malformed.Err // Without the URL, which may hold a password.
		}
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	return &Bus{conn: conn, prefix: o.Prefix}, nil
}

func (o Options) forClient() ([]nats.Option, error) {
	log := o.Log
	if log == nil {
		log = slog.Default()
	}
	options := []nats.Option{
		nats.Name("overworld"), nats.MaxReconnects(-1), nats.ReconnectWait(reconnectAfter),
		nats.PingInterval(pingEvery), nats.FlusherTimeout(pingEvery), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), // Links resend what was lost, so a second copy is no use.
		nats.NoCallbacksAfterClientClose(), nats.SetCustomDialer(&dialer{net.Dialer{Timeout: nats.DefaultTimeout}}),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("lost NATS", "error", err) }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("NATS is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS", "error", err) }),
	}
	if o.Credentials != "" {
		options = append(options, nats.UserCredentials(o.Credentials))
	}
	if o.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(o.NKey)
		if err != nil {
			return nil, fmt.Errorf("NATS key %s: %w", o.NKey, err)
		}
		options = append(options, option)
	}
	if o.CA != "" {
		options = append(options, nats.RootCAs(o.CA))
	}
	if o.Certificate != "" || o.Key != "" {
		options = append(options, nats.ClientCert(o.Certificate, o.Key))
	}
	return options, nil
}

type dialer struct{ net.Dialer }

func (d *dialer) Dial(network, address string) (net.Conn, error) {
	return quiet.Dialing(d.DialContext)(context.Background(), network, address)
}

func (b *Bus) subject(node int64) string { return fmt.Sprintf("%s.node.%x", b.prefix, node) }

// Send publishes a packet for a node. It can wait on a stalled connection, and
// says nothing if the packet is lost.
func (b *Bus) Send(node int64, packet []byte) { _ = b.conn.Publish(b.subject(node), packet) }

// Listen calls receive with each packet for a node, one at a time, until stop.
func (b *Bus) Listen(node int64, receive func(packet []byte)) (stop func(), err error) {
	subscription, err := b.conn.Subscribe(b.subject(node), func(m *nats.Msg) { receive(m.Data) })
	if err != nil {
		return nil, fmt.Errorf("subscribe: %w", err)
	}
	return func() { _ = subscription.Unsubscribe() }, nil
}

// Connected reports whether NATS is there now.
func (b *Bus) Connected() bool { return b.conn.IsConnected() }

// Close sends what is buffered, and disconnects.
func (b *Bus) Close() { b.conn.Close() }
