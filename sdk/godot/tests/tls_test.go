//go:build godot

package tests_test

import (
	"bufio"
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/overworld-mmo/overworld/internal/testkit/godottest"
	"github.com/overworld-mmo/overworld/internal/testkit/nodetest"
	"github.com/overworld-mmo/overworld/worlds"
)

func TestTLS(t *testing.T) {
	t.Parallel()
	target, err := url.Parse(nodetest.Start(t, yardWorld(t, "Yard")).URL)
	succeed(t, err)
	routes := http.NewServeMux()
	routes.Handle("/", httputil.NewSingleHostReverseProxy(target))
	routes.HandleFunc("/echo", echo)
	project := t.TempDir()
	succeed(t, os.CopyFS(project, os.DirFS(godottest.Project(t))))
	certificate, key := filepath.Join(project, "server.crt"), filepath.Join(t.TempDir(), "server.key")
	writeSelfSigned(t, certificate, key)
	pair, err := tls.LoadX509KeyPair(certificate, key)
	succeed(t, err)
	proxy := httptest.NewUnstartedServer(routes)
	proxy.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
	proxy.StartTLS()
	t.Cleanup(proxy.Close)
	own := serveTLS(t, certificate, key)

	godottest.RunIn(t, project, "tls_test.gd", godottest.Args{"url": own, "only": "nobody_known", "expected_error": "TLS handshake error"}, nil)
	succeed(t, os.WriteFile(filepath.Join(project, "override.cfg"), []byte("[network]\ntls/certificate_bundle_override=\"res://server.crt\"\n"), 0o600))
	godottest.RunIn(t, project, "tls_test.gd", godottest.Args{"url": proxy.URL, "own_url": own, "only": "trusted"}, nil)
}

// serveTLS runs the program on the starter world, and returns its address.
func serveTLS(t *testing.T, certificate, key string) string {
	t.Helper()
	game := t.TempDir()
	succeed(t, worlds.WriteStarter(game))
	server := exec.CommandContext(t.Context(), nodetest.Binary(t), "serve", game, "--data", t.TempDir(), "--listen", "127.0.0.1:0", "--tls-cert", certificate, "--tls-key", key)
	output, err := server.StdoutPipe()
	succeed(t, err)
	succeed(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The end of the test has killed it.
	line, _ := bufio.NewReader(output).ReadString('\n')
	_, address, found := strings.Cut(strings.TrimSpace(line), "https://")
	if !found {
		t.Fatalf("serve printed %q instead of its address", line)
	}
	return "https://" + address
}

// echo answers each message with a ping, and after the pong with 20 copies. An empty message closes the socket.
func echo(w http.ResponseWriter, request *http.Request) {
	socket, err := websocket.Accept(w, request, nil)
	if err != nil {
		return
	}
	ctx, messages := request.Context(), make(chan []byte, 1)
	go func() { // A pong is noticed only during a read.
		defer close(messages)
		for _, message, err := socket.Read(ctx); err == nil && len(message) > 0; _, message, err = socket.Read(ctx) {
			messages <- message
		}
	}()
	for message := range messages {
		if socket.Ping(ctx) != nil {
			break
		}
		if writer, err := socket.Writer(ctx, websocket.MessageBinary); err == nil {
			_, _ = writer.Write(message)
			_, _ = writer.Write(bytes.Repeat(message, 19))
			_ = writer.Close()
		}
	}
	_ = socket.Close(4012, "Grüße")
}

func writeSelfSigned(t *testing.T, certificateFile, keyFile string) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	succeed(t, err)
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "127.0.0.1"},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	encoded, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	succeed(t, err)
	succeed(t, os.WriteFile(certificateFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: encoded}), 0o600))
	encoded, err = x509.MarshalPKCS8PrivateKey(key)
	succeed(t, err)
	succeed(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}), 0o600))
}
