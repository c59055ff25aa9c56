// Fails unless each catalogue has every sentence of the source, with the same arguments and tags, and no other.

import { readdirSync, readFileSync } from "node:fs";
import { IntlMessageFormat } from "intl-messageformat";
import ts from "typescript";

const faults = [];

function sentencesOfSource() {
  const sentences = new Set();
  for (const name of readdirSync("src", { recursive: true }).filter((file) => /^(?!gen\/).*\.tsx?$/.test(file))) {
    const visit = (node) => {
      if (ts.isCallExpression(node) && ["t", "rich"].includes(node.expression.text)) {
        const [first] = node.arguments;
        if (ts.isStringLiteral(first)) sentences.add(first.text);
        else faults.push(`src/${name}: write the sentence out in ${node.getText()}`);
      }
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(name, readFileSync(`src/${name}`, "utf8"), ts.ScriptTarget.Latest, true));
  }
  return sentences;
}

/** The names of a message's arguments and tags. */
function argumentsOf(message) {
  const namesIn = ({ type, value, options = {}, children = [] }) => [
    ...(type === 0 || !value ? [] : [value]), // Type 0 is plain text.
    ...[...children, ...Object.values(options).flatMap((option) => option.value)].flatMap(namesIn),
  ];
  return [...new Set(new IntlMessageFormat(message, "en").getAst().flatMap(namesIn))].sort().join(", ");
}

const sentences = sentencesOfSource();
for (const file of readdirSync("src/language/catalogues")) {
  const catalogue = JSON.parse(readFileSync(`src/language/catalogues/${file}`, "utf8"));
  for (const english of sentences) {
    const translation = catalogue[english];
    if (!translation) faults.push(`${file} lacks ${JSON.stringify(english)}`);
    else if (argumentsOf(translation) !== argumentsOf(english))
      faults.push(`${file}: "${translation}" must have just these arguments: ${argumentsOf(english)}`);
  }
  for (const key of Object.keys(catalogue)) {
    if (!sentences.has(key) ) faults.push(`${file} has "${key}", which is no longer used`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
