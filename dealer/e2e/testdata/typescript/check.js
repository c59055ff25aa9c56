// Reads {description, samples} from standard input, and prints whatever is wrong with the description.
// Each sample is something that was really sent, and the path in the description of the reply or body that must fit it.
import { json } from "node:stream/consumers";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import ts from "typescript";

const { description, samples } = await json(process.stdin);

const validator = new Validator();
const { valid, errors } = await validator.validate(structuredClone(description));
if (!valid) console.log("It is not valid OpenAPI:", JSON.stringify(errors));

// These are the globals of the language, of browsers and of TypeScript itself.
const program = ts.createProgram([ts.getDefaultLibFilePath({ target: ts.ScriptTarget.ESNext })], { noLib: false, types: [] });
const checker = program.getTypeChecker();
const isGlobal = (name) => checker.resolveName(name, undefined, ts.SymbolFlags.Type | ts.SymbolFlags.Value, false);
if (!["Record", "Event", "Map"].every(isGlobal)) console.log("TypeScript's own names were not found.");
for (const name of Object.keys(description.components.schemas).filter(isGlobal)) {
  console.log(`The schema ${name} hides a built-in name. Rename it in proto/openapi.yaml.`);
}

// A field that is sent and not described is a fault too.
const closed = JSON.parse(JSON.stringify(description), (_, value) =>
  value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value,
);
const ajv = new Ajv({ strict: false, validateFormats: false, inlineRefs: false }).addSchema(closed, "description");
for (const { at, contentType, body } of samples) {
  const pointer = (steps) => steps.map((step) => "/" + encodeURIComponent(step.replaceAll("/", "~1"))).join("");
  const shared = at.reduce((parent, step) => parent?.[step], description)?.$ref;
  const fits = ajv.getSchema(`description${shared ?? "#" + pointer(at)}${pointer(["content", contentType, "schema"])}`);
  if (!fits) {
    console.log(`${at.join(" ")} has no schema for ${contentType}`);
  } else if (!fits(JSON.parse(body))) {
    console.log(`${at.join(" ")}: ${ajv.errorsText(fits.errors)}, in ${body.slice(0, 300)}`);
  }
}
