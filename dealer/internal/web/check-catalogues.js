// Fails unless each catalogue has every sentence of the source, with the same arguments and tags, and no other.

import { readdirSync, readFileSync } from "node:fs";
import { IntlMessageFormat } from "intl-messageformat";
import ts from "typescript";

const faults = [];

/** The text of a string, or of several that are added together because one line would be too long. */
function textOf(node) {
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.PlusToken)
    return ts.isStringLiteral(node) ? node.text : undefined;
  const parts = [textOf(node.left), textOf(node.right)];
  return parts.includes(undefined) ? undefined : parts.join("");
}

function sentencesOfSource() {
  const sentences = new Set();
  for (const name of readdirSync("src", { recursive: true }).filter((file) => /^(?!gen\/).*\.tsx?$/.test(file))) {
    const visit = (node) => {
      if (ts.isCallExpression(node) && ["t", "rich"].includes(node.expression.text)) {
        const sentence = textOf(node.arguments[0]);
        if (sentence) sentences.add(sentence);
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
