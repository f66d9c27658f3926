// Builds game/dist: the game in game.js, and the parts of libraries that it uses in libraries.js.
// The Vorbis decoder is in vorbis.js, as few browsers need it.
// The same sources and lock file give the same bytes.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = dirname(fileURLToPath(import.meta.url));
const dist = join(root, "game/dist");
const libraryPath = /^(pixi\.js|preact|@bufbuild\/protobuf)(\/|$)/;
const vorbisPackage = "stb-vorbis";

/** @type {import("esbuild").BuildOptions} */
const shared = { absWorkingDir: root, bundle: true, format: "esm", target: "es2022", legalComments: "none" };
/** @type {import("esbuild").BuildOptions} */
const game = {
  ...shared,
  entryPoints: ["game/src/main.tsx"],
  loader: { ".svg": "dataurl", ".woff2": "file" },
  assetNames: "[name]",
};

/** @typedef {Map<string, Set<string>>} Imports The names that the game takes from each library module. */

/** @returns {Promise<Imports>} */
async function findImports() {
  const external = ["pixi.js", "preact", "@bufbuild/protobuf", vorbisPackage];
  const { outputFiles } = await build({ ...game, external, outdir: dist, write: false });
  const code = outputFiles.find((file) => file.path.endsWith(".js"))?.text ?? "";
  /** @type {Imports} */
  const imports = new Map();
  for (const [, list = "", path = ""] of code.matchAll(/^import (?:\{([^}]*)\} from )?"(.+)";$/gm)) {
    const names = list.split(",").map((item) => item.trim().split(" ")[0] ?? "");
    imports.set(path, new Set([...(imports.get(path) ?? []), ...names.filter(Boolean)].sort()));
  }
  return imports;
}

/** Two libraries may export the same name, so libraries.js prefixes each with its module. */
const prefixed = (/** @type {string} */ path, /** @type {string} */ name) =>
  `${path.replace(/\W/g, "_")}_${name}`;

/** @returns {Promise<string[]>} The files that went into libraries.js. */
async function buildLibraries(/** @type {Imports} */ imports) {
  const lines = [...imports].map(([path, names]) => {
    const list = [...names].map((name) => `${name} as ${prefixed(path, name)}`);
    return names.size > 0 ? `export { ${list} } from "${path}";` : `import "${path}";`;
  });
  return bundleLibraries("libraries.js", lines.sort().join("\n"));
}

/** @returns {Promise<string[]>} The files that went into the bundle. */
async function bundleLibraries(/** @type {string} */ name, /** @type {string} */ contents) {
  const { metafile } = await build({
    ...shared,
    stdin: { contents, resolveDir: root },
    outfile: join(dist, name),
    banner: { js: "// The licences of this code are in licences.txt." },
    minify: true,
    metafile: true,
  });
  return Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
}

async function buildGame(/** @type {Imports} */ imports) {
  /** @type {import("esbuild").Plugin} */
  const fromLibraries = {
    name: "libraries",
    setup(on) {
      on.onResolve({ filter: /^\.\/libraries\.js$/ }, ({ path }) => ({ path, external: true }));
      on.onResolve({ filter: new RegExp(`^${vorbisPackage}$`) }, () => ({
        path: "./vorbis.js",
        external: true,
      }));
      on.onResolve({ filter: libraryPath }, ({ path }) => ({ path, namespace: "library" }));
      on.onLoad({ filter: /./, namespace: "library" }, ({ path }) => {
        const list = [...(imports.get(path) ?? [])].map((name) => `${prefixed(path, name)} as ${name}`);
        return { contents: `export { ${list} } from "./libraries.js";` };
      });
    },
  };
  await build({ ...game, plugins: [fromLibraries], outfile: join(dist, "game.js"), minify: true });
}

function licenceOf(/** @type {string} */ name) {
  const folder = join(root, "node_modules", name);
  const { version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  // web/licences holds the terms of packages that are published without them.
  const shipped = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  const file = shipped ? join(folder, shipped) : join(root, "licences", `${name.replace(/\W/g, "")}.txt`);
  return `${name} ${version}: ${license}\n\n${readFileSync(file, "utf8").replaceAll("\r", "").trim()}\n`;
}

function writeLicences(/** @type {string[]} */ files) {
  const packages = files.flatMap((file) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []);
  // The files in game/src/ui/fonts are those of @fontsource/jersey-10 5.3.0, unchanged.
  const font = `Jersey 10: OFL-1.1\n\n${readFileSync(join(root, "licences/jersey10.txt"), "utf8").trim()}\n`;
  const texts = [...[...new Set(packages)].sort().map(licenceOf), font];
  writeFileSync(join(dist, "licences.txt"), texts.join(`\n${"-".repeat(80)}\n\n`));
}

const imports = await findImports();
rmSync(dist, { recursive: true, force: true });
cpSync(join(root, "game/static"), dist, { recursive: true });
const vorbisFiles = await bundleLibraries("vorbis.js", `export { StbVorbis } from "${vorbisPackage}";`);
writeLicences([...(await buildLibraries(imports)), ...vorbisFiles]);
await buildGame(imports);
