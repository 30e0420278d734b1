import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import type { Requests } from "../../server/src/lsp/protocol";

const LANGUAGES = [
  "python",
  "rust",
  "typescript",
  "typescriptreact",
  "javascript",
  "javascriptreact",
  "json",
  "jsonc",
  "jsonl",
];

export class Server extends LanguageClient {
  constructor(context: ExtensionContext) {
    super(
      "slotlint",
      "Slotlint",
      { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.ipc },
      {
        documentSelector: LANGUAGES.flatMap((language) =>
          ["file", "untitled"].map((scheme) => ({ language, scheme })),
        ),
        initializationOptions: { extension: true },
      },
    );
  }

  ask<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method][0],
  ): Promise<Requests[Method][1]> {
    return this.sendRequest(method, params);
  }
}
