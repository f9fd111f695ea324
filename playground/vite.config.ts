import { defineConfig, type Plugin } from "vite";

// No code runs but the site's own, and nothing is fetched from another site, whatever a pack holds.
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const policy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
  ],
};

export default defineConfig({
  // So that it can be served from any folder.
  base: "./",
  plugins: [policy],
  worker: { format: "es" },
  server: { fs: { allow: [".", "../content", "../cli/template"] } },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000, license: { fileName: "licences.txt" } },
});
