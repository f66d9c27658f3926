package main

// tunes has each zone's music, by the name of its map.
var tunes = map[string]tune{
	"town": {
		stepSeconds: 0.32, stepsPerBar: 6,
		chords: "G2 D3 E2m C3 G2 C3 D3 D3 E2m B2m C3 G2 C3 G2 D3 G2",
		parts: []part{
			{flute, 0.5, `B4:2 D5:2 G5:2 | F#5:3 E5 D5:2 | E5:2 G5:2 B4:2 | C5:3 D5 E5:2 |
				D5:2 B4:2 G4:2 | E5:2 D5 C5 B4 C5 | A4:3 B4 A4:2 | D5:4 -:2 |
				G5:3 F#5 E5:2 | F#5:2 D5:2 B4:2 | E5:3 D5 C5:2 | D5:2 B4:2 G4:2 |
				C5 D5 E5:2 G5:2 | D5:3 B4 G4:2 | A4:2 D5:2 F#4:2 | G4:4 -:2`},
			{lute, 0.55, "0 2 3 4 3 2 | 0 2 4 5 4 3"},
			{viols, 0.14, "3:6"},
		},
	},
	"wilds": {
		stepSeconds: 0.33, stepsPerBar: 8,
		chords: "D3m C3 G2 D3m F2 C3 G2 A2m Bb2 F2 C3 D3m",
		parts: []part{
			{flute, 0.45, `A4:2 D5:4 E5 F5 | E5:3 C5 G4:4 | B4:2 D5:2 G5:3 F5 | D5:6 -:2 |
				C5:2 F5:2 A5:3 G5 | G5:2 E5:2 C5:4 | D5:3 B4 G4:2 B4:2 | A4:6 -:2 |
				F5:3 D5 Bb4:4 | A4:2 C5:2 F5:4 | E5:2 G5:2 E5:2 C5:2 | D5:5 -:3`},
			{lute, 0.45, "0:2 2 3 4:2 3 2"},
			{viols, 0.16, "2:8"},
		},
	},
	"farm": {
		stepSeconds: 0.3, stepsPerBar: 6,
		chords: "A2m A2m F2 G2 A2m C3 D3m E2 F2 C3 D3m A2m F2 D3m E2 A2m",
		parts: []part{
			{bell, 0.45, `E5:2 C5 A4:3 | B4 C5 D5 E5:3 | F5:2 C5 A4:3 | B4:2 D5 G4:3 |
				E5:2 C5 A5:3 | G5:2 E5 C5:3 | D5 E5 F5 A4:3 | B4:3 G#4:3 |
				A4:2 C5 F5:3 | E5:2 G5 E5:3 | F5:2 D5 A4:3 | C5:2 B4 A4:3 |
				A5:2 F5 C5:3 | D5:2 F5 D5:3 | B4:2 E5 G#4:3 | A4:3 -:3`},
			{lute, 0.5, "0:2 2 3:2 2 | 0:2 3 4:2 2"},
			{viols, 0.12, "4:6"},
		},
	},
	"lair": {
		stepSeconds: 0.25, stepsPerBar: 8,
		chords: "D2m D2m Eb2 D2m D2m Bb2 G2m A2 Bb2 G2m Eb2 A2",
		parts: []part{
			{viols, 0.5, `D4:6 F4:2 | A4:8 | G4:4 Bb4:4 | A4:6 -:2 | D5:4 A4:4 | Bb4:4 F4:4 |
				G4:4 Bb4:2 D5:2 | C#5:6 -:2 | D5:4 F5:4 | D5:4 Bb4:4 | Bb4:4 G4:4 | E4:4 C#4:4`},
			{lute, 0.5, "3 3 5 3 6 3 5 4"},
			{viols, 0.25, "0:8"},
			{drum, 0.9, "D2:3 D2:3 A2:2 | D2:3 D2 A2:2 A2 A2"},
		},
	},
	"barrow": {
		stepSeconds: 0.4, stepsPerBar: 6,
		chords: "E2m C2 A2m E2m G2 A2m B2 E2m",
		parts: []part{
			{bell, 0.5, `B4:3 G4:2 E4 | G4:3 E4:3 | A4:2 C5:2 B4 A4 | B4:4 -:2 |
				D5:3 B4:2 G4 | C5:3 A4:3 | B4:2 F#4:2 D#4:2 | E4:4 -:2`},
			{viols, 0.22, "0:6"},
			{viols, 0.12, "5:3 4:3"},
		},
	},
	"caldera": {
		stepSeconds: 0.21, stepsPerBar: 7,
		chords: "C2m C2m Db2 C2m F2m Ab2 G2 G2 Ab2 F2m Db2 G2",
		parts: []part{
			{flute, 0.4, `G4:2 C5:2 Eb5:3 | D5 Eb5 D5:2 C5:3 | Db5:2 F5:2 Ab5:3 | G5:5 -:2 | Ab5:2 G5:2 F5:3 | Eb5:2 C5:2 Eb5:3 |
				D5:2 B4:2 G4:3 | B4:5 -:2 | C5:2 Eb5:2 Ab5:3 | G5 Ab5 G5:2 F5:3 | F5:2 Db5:2 Ab4:3 | B4:2 D5:2 G4:3`},
			{lute, 0.5, "3 5 3 5 6 5 4"},
			{viols, 0.22, "3:7"},
			{drum, 0.8, "C2:2 C2:2 G2 C2 G2"},
		},
	},
}

// musicFolders has the folders of the tunes that belong to a package.
var musicFolders = map[string]string{"barrow": "packages/barrow/music", "caldera": "packages/caldera/music"}
