// Writes dist/, which is committed so that Go alone builds the product. The same source gives the same bytes.
import { readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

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
  outdir: "dist",
  assetNames: "[name]",
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  logLevel: "warning",
});

const { dependencies } = JSON.parse(await readFile("package.json", "utf8"));
const licences = Object.keys(dependencies).map(
  async (name) => `${name}\n\n${await readFile(`node_modules/${name}/LICENSE`, "utf8")}`,
);
await writeFile("dist/licenses.txt", (await Promise.all(licences)).join("\n\n"));
