import * as path from "node:path";
import * as vscode from "vscode";
import { isOurs } from "./documents";
import { findProgram } from "./program";

/** Saves the open file, and runs `puzzle COMMAND FILE` in a terminal. No shell reads the name. */
export async function runOnOpenFile(command: "test" | "hunt"): Promise<void> {
  if (!vscode.workspace.isTrusted) {
    void vscode.window.showErrorMessage("Trust this workspace first: the command runs a program.");
    return;
  }
  const document = vscode.window.activeTextEditor?.document;
  const wantsPuzzle = command === "test";
  if (document?.uri.scheme !== "file" || isOurs(document) !== wantsPuzzle) {
    const wanted = wantsPuzzle ? "a .puzzle or .rules file" : "your solution's source file";
    void vscode.window.showErrorMessage(`Open ${wanted} that has been saved, and try again.`);
    return;
  }
  const program = await findProgram();
  if (program === undefined || (document.isDirty && !(await document.save()))) {
    return;
  }
  const { dir, base } = path.parse(document.uri.fsPath);
  const task = new vscode.Task(
    { type: "process" },
    vscode.workspace.getWorkspaceFolder(document.uri) ?? vscode.TaskScope.Workspace,
    `${command} ${base}`,
    "puzzle",
    new vscode.ProcessExecution(program, [command, "--", base], { cwd: dir }),
  );
  task.presentationOptions = { clear: true };
  await vscode.tasks.executeTask(task);
}
