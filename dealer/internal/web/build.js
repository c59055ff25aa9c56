// Writes dist/, which is committed so that Go alone builds the product. The same source gives the same bytes.
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const catalogues = (await readdir("src/language/catalogues")).map((file) => file.replace(/\.json$/, "")).sort();

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints: [
    { out: "app", in: "src/main.tsx" },
    { out: "style", in: "src/style/index.css" },
    { out: "index", in: "src/index.html" },
    { out: "icon", in: "src/icon.svg" },
    { out: "console", in: "src/console/main.tsx" },
    { out: "console", in: "src/console/style/index.css" },
    { out: "console", in: "src/console/index.html" },
    { out: "round", in: "src/console/link/main.tsx" },
    { out: "round", in: "src/console/style/index.css" },
    { out: "round", in: "src/console/link/index.html" },
  ],
  define: { CATALOGUES: JSON.stringify(catalogues) },
  outdir: "dist",
  assetNames: "[name]",
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  logLevel: "warning",
});

const readJson = async (path) => JSON.parse(await readFile(path, "utf8"));

/** The dealer's words for the codes that the page shows, so that a side bet or an option has one name in each language. */
async function wordsForCodes(tag) {
  const folder = `../../../paigow/phrase/catalogues/${tag}`;
  const files = await Promise.all((await readdir(folder)).sort().map((file) => readJson(`${folder}/${file}`)));
  return files.flatMap(Object.entries).filter(([key]) => /^(option|value|pay table|side bet): /.test(key));
}

for (const tag of catalogues) {
  const own = await readJson(`src/language/catalogues/${tag}.json`);
  await writeFile(`dist/${tag}.json`, JSON.stringify({ ...own, ...Object.fromEntries(await wordsForCodes(tag)) }));
}

// Those of the lock file's packages that are not only for development are in the bundle.
const { packages } = await readJson("package-lock.json");
const shipped = Object.keys(packages).filter((folder) => folder && !packages[folder].dev);
const licences = shipped.map(async (folder) => {
  const file = (await readdir(folder)).find((name) => name.startsWith("LICENSE"));
  return `${folder.replace("node_modules/", "")}\n\n${await readFile(`${folder}/${file}`, "utf8")}`;
});
await writeFile("dist/licenses.txt", (await Promise.all(licences)).join("\n\n"));
