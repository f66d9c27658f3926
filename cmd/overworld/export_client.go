package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/overworld-mmo/overworld/web/game"
)

type exportClientCommand struct {
	File      string `arg:"" help:"The zip file to write, or with --godot the folder."`
	Server    string `required:"" placeholder:"URL" help:"Where players reach the server, such as https://play.example.com."`
	Overwrite bool   `env:"-" xor:"godot" help:"Replace the zip file if it exists."`
	Godot     bool   `env:"-" xor:"godot" help:"Write a Godot project with the addon and its demo, and not the browser game."`
}

func (c *exportClientCommand) Run(console *console) error {
	server := strings.TrimSuffix(c.Server, "/")
	if !gameAddress.MatchString(server) {
		return usageError{fmt.Errorf("--server takes https://HOST, https://HOST/PATH or http://HOST:PORT, not %q", c.Server)}
	}
	if c.Godot {
		return exportGodot(console, c.File, server)
	}
	if _, err := os.Lstat(c.File); err == nil && !c.Overwrite {
		return fmt.Errorf("%s exists; --overwrite replaces it", c.File)
	}
	archive, err := zipClient(game.Files(), server)
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.File, archive, 0o644); err != nil {
		return err
	}
	if !strings.HasPrefix(strings.ToLower(server), "https:") {
		console.log.Warn("a page on an https:// site cannot reach a server without TLS", "server", server)
	}
	_, err = fmt.Fprintf(console.out, "Wrote %s. Start %s with --allow-origin and the site that serves these files.\n", c.File, server)
	return err
}

// zipClient is reproducible: the same client and server give the same bytes.
func zipClient(client fs.FS, server string) ([]byte, error) {
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	err := fs.WalkDir(client, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(client, name)
		if err == nil && name == "index.html" {
			data, err = withServerTag(data, server)
		}
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		file, err := packer.CreateHeader(header)
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	err = errors.Join(err, packer.Close())
	return archive.Bytes(), err
}

// withServerTag adds the meta tag from which the game reads its server's address.
func withServerTag(page []byte, server string) ([]byte, error) {
	head, rest, found := bytes.Cut(page, []byte("</head>"))
	if !found {
		return nil, errors.New("the client's index.html has no head")
	}
	return fmt.Appendf(nil, "%s  <meta name=\"overworld-server\" content=\"%s\">\n  </head>%s", head, html.EscapeString(server), rest), nil
}
