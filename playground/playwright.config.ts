import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const PORT = 4178;

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "scripts", testDir: "scripts", testMatch: "*.ts" },
  ],
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    // A file host serves it from a folder, and not from the top.
    baseURL: `http://localhost:${PORT}/some/folder/`,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    launchOptions: { executablePath: process.env.CHROMIUM ?? execSync("which chromium").toString().trim() },
  },
  // `npm start` may be serving the same folder on its own port.
  webServer: { command: `npx vite preview --port ${PORT} --strictPort --bypass-lock --base /some/folder/`, port: PORT },
});
