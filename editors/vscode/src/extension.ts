import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
/** Restarts take turns, so that two quick changes of a setting leave one server. */
let restarting: Promise<void> = Promise.resolve();

export function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("cardscript")) {
        restarting = restarting.then(deactivate).then(start);
      }
    }),
  );
  restarting = start();
  return restarting;
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}

async function start(): Promise<void> {
  const settings = workspace.getConfiguration("cardscript");
  const command = settings.get<string>("program", "cardscript");
  client = new LanguageClient(
    "cardscript",
    { command, args: ["lsp"] },
    {
      documentSelector: ["cardscript-hex", "bauble"].flatMap((language) =>
        ["file", "untitled"].map((scheme) => ({ language, scheme })),
      ),
      initializationOptions: {
        packs: settings.get<string[]>("packs", []),
        mods: settings.get<string[]>("mods", []),
        modsOver: settings.get<string>("modsOver", ""),
        formerIds: settings.get<boolean>("formerIds", true),
      },
    },
  );
  try {
    await client.start();
  } catch {
    void window.showErrorMessage("cardscript could not be started. Put it on the PATH, or set cardscript.program.");
  }
}
