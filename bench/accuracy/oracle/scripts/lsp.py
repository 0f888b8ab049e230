"""The least of an LSP client: one request at a time."""

import json
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse


class Server:
    def __init__(self, command: list[str], root: Path, settings: dict[str, Any]) -> None:
        self.root, self.settings, self.last_id = root, settings, 0
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        # A client that would ask for diagnostics is sent none, which saves checking every open file.
        capabilities = {
            "workspace": {"configuration": True},
            "textDocument": {"diagnostic": {"dynamicRegistration": True}},
        }
        folders = [{"uri": root.as_uri(), "name": "root"}]
        self.ask("initialize", processId=None, workspaceFolders=folders, capabilities=capabilities)
        self.tell("initialized")

    def send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def receive(self) -> Any:
        headers = {}
        while line := self.output.readline().strip():
            name, _, value = line.partition(b": ")
            headers[name] = value
        if not headers:
            raise RuntimeError("the language server has stopped")
        message = json.loads(self.output.read(int(headers[b"Content-Length"])))
        if "method" in message and "id" in message:
            items = (message.get("params") or {}).get("items", [])
            self.send(id=message["id"], result=[self.settings.get(item.get("section")) for item in items] or None)
        return message

    def tell(self, method: str, **params: Any) -> None:
        self.send(method=method, params=params)

    def ask(self, method: str, **params: Any) -> Any:
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        while True:
            reply = self.receive()
            if reply.get("id") == self.last_id and "method" not in reply:
                if "error" in reply:
                    raise RuntimeError(f"{method} {params}: {reply['error']}")
                return reply["result"]

    def open(self, path: str, language: str, text: str) -> None:
        document = {"uri": (self.root / path).as_uri(), "languageId": language, "version": 1, "text": text}
        self.tell("textDocument/didOpen", textDocument=document)

    def places(self, method: str, path: str, line: int, utf16_offset: int) -> list[tuple[str, int, int]]:
        """The path, line (from 1) and offset (from 0) of each answer. Paths inside the root are relative."""
        document, position = {"uri": (self.root / path).as_uri()}, {"line": line - 1, "character": utf16_offset}
        places = []
        for found in self.ask(f"textDocument/{method}", textDocument=document, position=position) or []:
            start = found["range"]["start"]
            name = unquote(urlparse(found["uri"]).path).removeprefix(f"{self.root}/")
            places.append((name, start["line"] + 1, start["character"]))
        return places

    def close(self) -> None:
        self.ask("shutdown")
        self.tell("exit")
        self.process.wait()
