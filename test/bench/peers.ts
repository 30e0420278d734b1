import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";

const FOLDER = resolve("test/bench/peers");

/** Installs the peers, and bundles the JSON server as ours is bundled. */
export function preparePeers() {
  if (!existsSync(join(FOLDER, "node_modules"))) {
    execFileSync("npm", ["install", "--no-package-lock", "--ignore-scripts"], {
      cwd: FOLDER,
      stdio: "inherit",
    });
  }
  const jsonServer = resolve("out/json-server.js");
  buildSync({
    entryPoints: [
      join(
        FOLDER,
        "node_modules/vscode-langservers-extracted/lib/json-language-server/node/jsonServerMain.js",
      ),
    ],
    outfile: jsonServer,
    bundle: true,
    minify: true,
    platform: "node",
    mainFields: ["module", "main"],
    logLevel: "error",
  });
  const packages = join(FOLDER, "node_modules/@ast-grep");
  const native = readdirSync(packages).find((name) => name.startsWith("cli-"));
  return { jsonServer, astGrep: join(packages, native, "ast-grep") };
}

/** Tells the JSON server what a tool file is, and makes it object to `maximum` as we do. */
export const TOOL_FILE_SCHEMA = {
  type: "array",
  items: {
    type: "object",
    required: ["name", "inputSchema"],
    properties: {
      name: { type: "string" },
      description: { type: "string" },
      inputSchema: {
        type: "object",
        properties: {
          type: { const: "object" },
          required: { type: "array", items: { type: "string" } },
          properties: {
            type: "object",
            additionalProperties: {
              type: "object",
              properties: {
                type: {
                  enum: ["string", "integer", "number", "boolean", "array", "object"],
                  description: "The value's type.",
                },
                description: { type: "string" },
                enum: { type: "array" },
                maximum: false,
              },
            },
          },
        },
      },
    },
  },
};
