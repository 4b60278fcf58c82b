const { window, workspace } = require("vscode");
const { CloseAction, LanguageClient } = require("vscode-languageclient/node");

let client;

async function start(watcher) {
  const [command, ...args] = workspace.getConfiguration("irdef").get("command");
  client = new LanguageClient(
    "irdef",
    "irdef",
    { command, args },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "irdef" })),
      synchronize: { fileEvents: watcher },
      // A server that never came up is not started again: the message below says what it lacks.
      initializationFailedHandler: () => false,
      errorHandler: {
        error: (...report) => usual.error(...report),
        closed: () =>
          client.isRunning() ? usual.closed() : { action: CloseAction.DoNotRestart, handled: true },
      },
    },
  );
  const usual = client.createDefaultErrorHandler();
  try {
    await client.start();
  } catch {
    window.showErrorMessage(
      `Cannot start ${command}. Run pip install ".[lsp]" in a clone of irdef, or set irdef.command.`,
    );
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

exports.activate = (context) => {
  const watcher = workspace.createFileSystemWatcher("**/{*.irdef,pyproject.toml}");
  const restarter = workspace.onDidChangeConfiguration(async (event) => {
    if (!event.affectsConfiguration("irdef.command")) return;
    await stop();
    await start(watcher);
  });
  context.subscriptions.push(watcher, restarter);
  return start(watcher);
};

exports.deactivate = stop;
