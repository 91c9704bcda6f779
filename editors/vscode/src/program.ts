import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

/** The full path of `puzzle`. If there is none, the user is told how to install it. */
export async function findProgram(): Promise<string | undefined> {
  // "Copy as path" in Explorer adds quotes.
  const setting = vscode.workspace.getConfiguration("puzzle").get("path", "");
  const unquoted = setting.trim().replace(/^"(.*)"$/, "$1");
  const name = unquoted.replace(/^~(?=[/\\])/, () => os.homedir()) || "puzzle";
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? "";
  const isBareName = path.basename(name) === name;
  const found = await which(isBareName ? name : path.resolve(folder, name), { nothrow: true });
  if (found === null) {
    void sayHowToInstall(setting === "" ? "is not on your PATH" : "is not where puzzle.path says");
  }
  return found ?? undefined;
}

async function sayHowToInstall(problem: string): Promise<void> {
  const message =
    `The puzzle program ${problem}. Download a wheel from the project's releases and run ` +
    '"pip install FILE.whl", or unpack an archive and put its path in the setting puzzle.path.';
  if (await vscode.window.showErrorMessage(message, "Open the Setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "puzzle.path");
  }
}
