import javascript from "@eslint/js";
import typescript from "typescript-eslint";

const globals = Object.fromEntries(["console", "process", "URL", "fetch"].map((name) => [name, "readonly"]));

export default typescript.config(
  { ignores: ["dist"] },
  { extends: [javascript.configs.recommended], languageOptions: { globals } },
  { files: ["**/*.mts"], extends: typescript.configs.strict },
  {
    files: ["src/*.ts"],
    extends: typescript.configs.strictTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
  },
);
