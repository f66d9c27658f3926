package main

import (
	"os"
	"strings"
	"testing"

	"github.com/overworld-mmo/overworld/internal/gateway/webhook"
	"github.com/overworld-mmo/overworld/internal/node"
)

func TestDeploymentExamplesFitCommonSetUps(t *testing.T) {
	for _, name := range []string{"deploy/overworld.service", "deploy/compose.yaml", "docs/operators/deploying.md", "docs/operators/operating.md"} {
		text, err := os.ReadFile("../../" + name)
		check(t, err)
		if strings.Contains(string(text), ":9100") {
			t.Errorf("%s uses the port of Prometheus's node_exporter", name)
		}
		if strings.Contains(string(text), "proxy_pass") && !strings.Contains(string(text), "worker_connections") {
			t.Errorf("%s leaves nginx at its default number of connections", name)
		}
	}
}

func TestServeRefusesMicrosoftsSharedIssuers(t *testing.T) {
	for _, tenant := range []string{"common/v2.0", "organizations/v2.0/", "consumers/v2.0", "common", "example.onmicrosoft.com/v2.0"} {
		// The missing world ends a server that accepts the issuer, before it asks anyone.
		wantExit(t, exitUsage, "tenant's id", "serve", t.TempDir()+"/missing", "--oidc-issuer=https://login.microsoftonline.com/"+tenant,
			"--oidc-client-id=game", "--oidc-redirect=https://play.example.com/signed-in")
	}
}

func TestChatWebhookNeedsOnlyItsURL(t *testing.T) {
	t.Setenv("OVERWORLD_WEBHOOK_SECRET", "")
	for flags, want := range map[outsideFlags]webhook.Format{
		{WebhookURL: "https://discord.com/api/webhooks/1/a", WebhookFormat: "auto"}: webhook.Discord,
		{WebhookURL: "https://relay.example/a", WebhookFormat: "slack"}:             webhook.Slack,
	} {
		var config node.Config
		if err := flags.apply(&config); err != nil || config.Webhook.Format != want {
			t.Errorf("%s gives %+v: %v", flags.WebhookURL, config.Webhook, err)
		}
	}
}
