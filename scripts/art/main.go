// Command art draws the images of the sample world, the cookbook, the stock packages and the isometric start, and lays out their maps.
//
// Run it from the repository's root, with go run ./scripts/art. It overwrites
// their maps, tilesets and sheets, and with them any edit made in Tiled.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// A world is all that the program makes for one folder.
type world struct {
	folder   string
	maps     []*tilemap
	tilesets []*tileset
	// pictures are by their folder under art/, and then by id.
	pictures map[string]map[string]canvas
}

func main() {
	emberfall := sample()
	folders := []world{
		emberfall, stablePackage(), arenaPackage(emberfall.pictures["wardrobe"]),
		cookbook(), achievements(), housing(), guildWar(), mailPackage(), stallPackage(), isometricStart(),
	}
	for _, w := range slices.Concat(folders, storyFolders(), dungeonFolders()) {
		if err := w.write(); err != nil {
			log.Fatal(err)
		}
	}
}

func sample() world {
	layers := map[string]canvas{}
	for id, dress := range wardrobe() {
		layers[id] = layerSheet(dress)
	}
	entities := townPictures()
	maps.Copy(entities, nodePictures())
	return world{"worlds/sample", []*tilemap{townMap(), lairMap(), farmMap(), wildsMap()}, outdoorTilesets(), map[string]map[string]canvas{
		"wardrobe": layers, "creatures": creatureSheets(), "things": thingSheets(),
		"icons": itemIcons(), "abilities": abilityIcons(), "skills": skillPictures(), "entities": entities,
	}}
}

func outdoorTilesets() []*tileset {
	return []*tileset{groundTileset(), propTileset(), treeTileset(), landmarkTileset(), buildingTileset()}
}

func (w world) write() error {
	if _, err := os.Stat(w.folder); err != nil {
		return fmt.Errorf("run this from the repository's root: %w", err)
	}
	files, err := w.generate()
	if err != nil {
		return err
	}
	for name, data := range files {
		path := filepath.Join(w.folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// generate returns every file by its path in the world.
func (w world) generate() (map[string][]byte, error) {
	files := map[string][]byte{}
	var err error
	for _, s := range w.tilesets {
		files["tilesets/"+s.name+".tsx"] = s.tsx()
		if files["tilesets/"+s.name+".png"], err = encodePNG(sheet(s.columns, s.images), tileScale); err != nil {
			return nil, fmt.Errorf("tileset %s: %w", s.name, err)
		}
	}
	for _, m := range w.maps {
		if files["maps/"+m.name+".tmx"], err = m.tmx(w.tilesets); err != nil {
			return nil, fmt.Errorf("map %s: %w", m.name, err)
		}
	}
	for folder, sheets := range w.pictures {
		for id, picture := range sheets {
			path := "art/" + folder + "/" + id + ".png"
			if files[path], err = encodePNG(picture, 1); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	return files, nil
}
