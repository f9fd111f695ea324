import javascript from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config({ ignores: ["dist", "generated"] }, javascript.configs.recommended, {
  files: ["**/*.{ts,tsx}"],
  extends: typescript.configs.strictTypeChecked,
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
  },
});
