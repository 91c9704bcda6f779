import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { runOnOpenFile } from "./commands";
import { findProgram } from "./program";

let client: LanguageClient | undefined;
/** Each restart waits for the one before, so that two servers never run at once. */
let restarting: Promise<void> = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  const restart = (): void => {
    // The client shows its own errors.
    restarting = restarting.then(restartServer).catch(console.error);
  };
  context.subscriptions.push(
    vscode.commands.registerCommand("puzzle.testFile", () => runOnOpenFile("test")),
    vscode.commands.registerCommand("puzzle.hunt", () => runOnOpenFile("hunt")),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("puzzle.path")) {
        restart();
      }
    }),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  const running = client?.isRunning() ? client : undefined;
  client = undefined;
  await running?.dispose();
}

async function restartServer(): Promise<void> {
  await deactivate();
  const command = vscode.workspace.isTrusted ? await findProgram() : undefined;
  if (command === undefined) {
    return;
  }
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "puzzle" }));
  client = new LanguageClient("puzzle", "Puzzle", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
}
