import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import ts from "typescript-eslint";

const markup = { selector: "[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML)$/]", message: "Names are always text." };

// English is told from code by a capital that starts a word, by its place, or by the commonest words.
const words = "/^[A-Z][a-z]{2,}\\b(?!-)|\\b(the|you|your|of|is|and) /";
const translating = "CallExpression[callee.name=/^(t|rich)$/]";
const translated = `${translating} > Literal, ${translating} > BinaryExpression Literal`;
const readOut = "JSXAttribute[name.name=/^(aria-label|title|placeholder|label|opener|yes|no|error)$/]";
const untranslated = [
  "JSXElement[openingElement.name.name!='code'] > JSXText[value=/[A-Za-z]{2}/]",
  "JSXFragment > JSXText[value=/[A-Za-z]{2}/]",
  `${readOut} > Literal[value=/[A-Za-z]/]`,
  "NewExpression[callee.name='Error'] > :matches(Literal, TemplateLiteral)",
  `Literal[value=${words}]:not(${translated}, BinaryExpression[operator=/==/] > Literal, TSLiteralType > Literal)`,
  `TemplateElement[value.raw=${words}]:not([value.raw=/^Bearer/])`,
].map((selector) => ({ selector, message: "A player reads this, so give the whole sentence to t() or rich()." }));

export default ts.config(
  { ignores: ["src/gen"] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "react-hooks": hooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "no-restricted-syntax": ["error", markup],
    },
  },
  {
    // The staff's pages are in English only.
    ignores: ["src/console/**", "src/trainer/{DrillPage,Practice,Question,Score,Test}.tsx"],
    rules: { "no-restricted-syntax": ["error", markup, ...untranslated] },
  },
);
