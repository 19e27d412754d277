"""The preview server. It listens on loopback and serves only what the preview holds."""

import mimetypes
import os
import sys
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import watchfiles

from ..render.templating import Templates
from ..scenario.folders import built_in
from ..scenario.problems import InputError, Problems
from .outline import find_sources
from .preview import Preview

_CHANGES = "/.changes/"
_PORTS_TRIED = 20
_WAIT_SECONDS = 25
_LOCAL_NAMES = ("127.0.0.1", "localhost")


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # where it would let two servers share a port

    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.preview = preview
        self.pages = Templates(built_in("templates")).web

    @property
    def base(self) -> str:
        """The path that the site will have once published."""
        found = self.preview.survey
        return unquote(urlsplit(found.setting.course.url).path or "/") if found else "/"

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab that closed or reloaded
            super().handle_error(request, client_address)  # type: ignore[arg-type]


class Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        preview, base = self.server.preview, self.server.base
        path = unquote(self.path.partition("?")[0])
        # Another site's name, pointed at this machine, must not be able to read drafts and keys.
        if self.headers.get("Host", "localhost").partition(":")[0] not in _LOCAL_NAMES:
            return self._send(HTTPStatus.FORBIDDEN, b"", "text/plain")
        if path.startswith(_CHANGES):
            with preview.changed:
                preview.changed.wait_for(
                    lambda: self._version != path.removeprefix(_CHANGES), _WAIT_SECONDS
                )
            return self._send(HTTPStatus.OK, self._version.encode(), "text/plain")
        if path in ("/", base.rstrip("/")) and path != base:
            return self._redirect(base)
        version = self._version
        name = path.removeprefix(base) + "index.html" * path.endswith("/")
        try:
            if (data := preview.file(name)) is not None:
                status = HTTPStatus.OK
            elif (
                path.startswith(base)
                and not Path(name).suffix
                and preview.file(f"{name}/index.html")
            ):
                return self._redirect(f"{path}/")
            else:
                status, name, data = (
                    HTTPStatus.NOT_FOUND,
                    "404.html",
                    preview.file("404.html") or b"",
                )
        except InputError as error:
            page = self.server.pages.get_template("web/problems.html.j2").render(
                problems=error.problems
            )
            status, name, data = HTTPStatus.INTERNAL_SERVER_ERROR, "problems.html", page.encode()
        if name.endswith(".html"):
            data += (
                self.server.pages.get_template("web/reload.html.j2")
                .render(changes=_CHANGES, version=version)
                .encode()
            )
        return self._send(
            status, data, mimetypes.guess_type(name)[0] or "text/plain; charset=utf-8"
        )

    do_HEAD = do_GET

    @property
    def _version(self) -> str:
        return f"{os.getpid()}-{self.server.preview.version}"

    def _redirect(self, path: str) -> None:
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", quote(path))
        self.end_headers()

    def _send(self, status: HTTPStatus, data: bytes, kind: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are of no interest to an author."""


def serve(course: Path, port: int, tell: Callable[[str], None]) -> None:
    find_sources(course, Problems())
    preview = Preview(course)
    server = _listen(preview, port)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    root = course.resolve()
    ignored = watchfiles.DefaultFilter(
        ignore_paths=[f"{root / name}{os.sep}" for name in ("site", "handouts")]
    )
    # The first, empty batch comes once the watcher is running, so no save is missed.
    batches = watchfiles.watch(
        root,
        watch_filter=ignored,
        step=15,
        debounce=200,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for count, changes in enumerate(batches):
        if (changes or not count) and preview.refresh():
            if not count:
                from ..render import figures  # noqa: F401 - so that the first page comes quickly

                address = f"http://127.0.0.1:{server.server_port}{quote(server.base)}"
                tell(f"Previewing at {address} (Ctrl+C stops)")
            if preview.error or count:
                tell(str(preview.error or "Updated."))


def _listen(preview: Preview, port: int) -> Server:
    for attempt in range(port, min(port + _PORTS_TRIED, 65536)):
        try:
            return Server(preview, attempt)
        except OSError:
            continue
    return Server(preview, 0)
