// Writes ../static/lib: the chart library, the map shapes, the fonts and their licences.
// The result is committed, so building rigor needs no Node.js. To remake it, run in this folder:
//
//   npm install --no-package-lock && node build.js
import fs from "node:fs";
import esbuild from "esbuild";
import countries from "i18n-iso-countries";

const lib = "../static/lib";
const readJSON = (path) => JSON.parse(fs.readFileSync(`node_modules/${path}`));

// writeShapes keeps one layer of an atlas and names each shape by its place's DCID.
function writeShapes(name, path, layer, dcidOf) {
  const atlas = readJSON(path);
  const places = atlas.objects[layer];
  places.geometries = places.geometries.filter((shape) => shape.properties.name !== "Antarctica");
  for (const shape of places.geometries) shape.id = dcidOf(shape);
  fs.writeFileSync(`${lib}/${name}.json`, JSON.stringify({ ...atlas, objects: { places } }));
}

function countryDCID({ id, properties }) {
  if (properties.name === "Kosovo") return "country/XKS"; // It has no ISO number.
  return id && `country/${countries.numericToAlpha3(id)}`;
}

function licence(name) {
  const file = fs.readdirSync(`node_modules/${name}`).find((file) => /^licen[sc]e/i.test(file));
  const text = fs.readFileSync(`node_modules/${name}/${file}`, "utf8").trim();
  return `${name} ${readJSON(`${name}/package.json`).version}\n\n${text}\n`;
}

fs.rmSync(lib, { recursive: true, force: true });
const { metafile } = await esbuild.build({
  entryPoints: ["./chart.js"],
  outfile: `${lib}/chart.min.js`,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});
const bundled = Object.keys(metafile.inputs).flatMap((path) => path.match(/(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/) ?? []);

writeShapes("countries", "world-atlas/countries-110m.json", "countries", countryDCID);
writeShapes("us-states", "us-atlas/states-10m.json", "states", ({ id }) => `geoId/${id}`);

const fonts = { newsreader: "opsz", "libre-franklin": "wght" };
for (const [font, axis] of Object.entries(fonts)) {
  fs.copyFileSync(`node_modules/@fontsource-variable/${font}/files/${font}-latin-${axis}-normal.woff2`, `${lib}/${font}.woff2`);
}

const shipped = new Set([...bundled, "world-atlas", "us-atlas", ...Object.keys(fonts).map((font) => `@fontsource-variable/${font}`)]);
fs.writeFileSync(`${lib}/LICENSES.txt`, [...shipped].sort().map(licence).join(`\n${"-".repeat(80)}\n\n`));
