import typescript from "typescript-eslint";

/** ESLint with typescript-eslint's parser, and no rules. */
export default [
  { files: ["**/*.{ts,tsx,mts,cts}"], languageOptions: { parser: typescript.parser } },
];
