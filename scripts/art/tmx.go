package main

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"html"
	"image/color"
	"slices"
	"strings"
)

const xmlHeader = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

const collidesProperty = `<property name="collides" type="bool" value="true"/>` + "\n"

// layerOrder lists the map's layers from the bottom up.
func (m *tilemap) layerOrder() []string {
	names := []string{groundLayer}
	for _, t := range slices.Concat(terrains[:1], m.ownTerrains, terrains[1:]) {
		names = append(names, t.name)
	}
	var used []string
	for _, name := range append(names, detailLayer, fringeLayer, wallLayer, overLayer, collisionLayer) {
		if m.layers[name] != nil {
			used = append(used, name)
		}
	}
	return used
}

// tmx is the map in Tiled's format.
func (m *tilemap) tmx(tilesets []*tileset) ([]byte, error) {
	var b strings.Builder
	layers, objects := m.layerOrder(), slices.Concat(m.objects, m.lights)
	orientation, tileWidth := "orthogonal", mapTile
	if m.isometric {
		orientation, tileWidth = "isometric", diamondWidth*tileScale
	}
	b.WriteString(xmlHeader)
	fmt.Fprintf(&b, `<map version="1.10" class="zone" orientation="%s" renderorder="right-down" width="%d" height="%d"`+
		` tilewidth="%d" tileheight="%d" infinite="0" nextlayerid="%d" nextobjectid="%d">`+"\n",
		orientation, m.w, m.h, tileWidth, mapTile, len(layers)+2, len(objects)+1)
	fmt.Fprintf(&b, " <properties>\n"+`  <property name="light" type="color" value="%s"/>`+"\n", tiledColour(m.light))
	if !m.silent {
		fmt.Fprintf(&b, `  <property name="music" type="file" value="../music/%s.ogg"/>`+"\n", m.name)
	}
	fmt.Fprintf(&b, `  <property name="weather" propertytype="weather" value="%s"/>`+"\n </properties>\n", m.weather)
	gids, first := map[string]int{"": 0}, 1
	for _, s := range slices.Concat(tilesets, m.ownTilesets) {
		fmt.Fprintf(&b, ` <tileset firstgid="%d" source="../tilesets/%s.tsx"/>`+"\n", first, s.name)
		for name, id := range s.ids {
			gids[name] = first + id
		}
		first += s.rows() * s.columns
	}
	for i, name := range layers {
		data, err := encodeLayer(m.layers[name], gids)
		if err != nil {
			return nil, fmt.Errorf("layer %s: %w", name, err)
		}
		hidden := ""
		if name == collisionLayer {
			hidden = ` visible="0"`
		}
		fmt.Fprintf(&b, ` <layer id="%d" name="%s" width="%d" height="%d"%s>`+"\n", i+1, name, m.w, m.h, hidden)
		if name == wallLayer {
			b.WriteString("  <properties>\n   " + collidesProperty + `   <property name="depth" value="among"/>` + "\n  </properties>\n")
		}
		fmt.Fprintf(&b, "  <data encoding=\"base64\" compression=\"zlib\">\n   %s\n  </data>\n </layer>\n", data)
	}
	fmt.Fprintf(&b, ` <objectgroup id="%d" name="Objects">`+"\n", len(layers)+1)
	for i, o := range objects {
		o.write(&b, i+1)
	}
	b.WriteString(" </objectgroup>\n</map>\n")
	return []byte(b.String()), nil
}

func encodeLayer(tiles []string, gids map[string]int) (string, error) {
	var raw []byte
	for _, tile := range tiles {
		gid, ok := gids[tile]
		if !ok {
			return "", fmt.Errorf("no tile is named %q", tile)
		}
		raw = binary.LittleEndian.AppendUint32(raw, uint32(gid))
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err := w.Write(raw)
	err = errors.Join(err, w.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}

func (o object) write(b *strings.Builder, id int) {
	fmt.Fprintf(b, `  <object id="%d" name="%s" type="%s" x="%d" y="%d"`,
		id, html.EscapeString(o.name), o.class, round(o.x*mapTile), round(o.y*mapTile))
	if o.w > 0 {
		fmt.Fprintf(b, ` width="%d" height="%d"`, round(o.w*mapTile), round(o.h*mapTile))
	}
	b.WriteString(">\n")
	if len(o.properties) > 0 {
		b.WriteString("   <properties>\n")
		for _, p := range o.properties {
			kind := ""
			switch value := p.value.(type) {
			case int:
				kind = ` type="int"`
			case bool:
				kind = ` type="bool"`
			case color.NRGBA:
				kind, p.value = ` type="color"`, tiledColour(value)
			}
			fmt.Fprintf(b, `    <property name="%s"%s value="%v"/>`+"\n", p.name, kind, p.value)
		}
		b.WriteString("   </properties>\n")
	}
	switch {
	case o.path != nil:
		var points []string
		for pair := range slices.Chunk(o.path, 2) {
			points = append(points, fmt.Sprintf("%d,%d", round((pair[0]-o.x)*mapTile), round((pair[1]-o.y)*mapTile)))
		}
		fmt.Fprintf(b, `   <polyline points="%s"/>`+"\n", strings.Join(points, " "))
	case o.w == 0:
		b.WriteString("   <point/>\n")
	case o.class == "light":
		b.WriteString("   <ellipse/>\n")
	}
	b.WriteString("  </object>\n")
}

func tiledColour(c color.NRGBA) string { return fmt.Sprintf("#ff%02x%02x%02x", c.R, c.G, c.B) }
