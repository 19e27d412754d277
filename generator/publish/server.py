"""The preview server. It listens on loopback and serves only what the preview holds."""

import html
import mimetypes
import os
import re
import sys
import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

import watchfiles

from ..reading.folders import built_in
from ..reading.outline import find_sources
from ..reading.problems import InputError, Problems
from ..render.templating import Templates
from .preview import Preview
from .private import keep_from_git

_CHANGES = "/.changes/"
_PORTS_TRIED = 20
_WAIT_SECONDS = 25
_LOCAL_NAMES = ("127.0.0.1", "localhost")


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # where it would let two servers share a port

    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.preview = preview
        preview.origin = f"http://127.0.0.1:{self.server_port}"
        self.pages = Templates(built_in("templates")).web

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab that closed or reloaded
            super().handle_error(request, client_address)  # type: ignore[arg-type]


class Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        preview = self.server.preview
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
        with preview.changed:  # so that the page and its version belong together
            status, name, data = self._answer(path)
        if status == HTTPStatus.FOUND:
            return self._send(status, data, "text/plain", Location=quote(name))
        return self._send(
            status, data, mimetypes.guess_type(name)[0] or "text/plain; charset=utf-8"
        )

    do_HEAD = do_GET

    @property
    def _version(self) -> str:
        return f"{os.getpid()}-{self.server.preview.version}"

    def _answer(self, path: str) -> tuple[HTTPStatus, str, bytes]:
        """With the name of the file that is sent, or the path to go to."""
        preview = self.server.preview
        base = preview.bases[-1]
        page = path.removeprefix(base) if path.startswith(base) else None
        try:
            if page is not None and (data := preview.file(_file_name(page))) is not None:
                status, name = HTTPStatus.OK, _file_name(page)
            elif (moved := self._meant(path)) is not None:
                return HTTPStatus.FOUND, base + moved, b""
            else:
                status, name = HTTPStatus.NOT_FOUND, "404.html"
                data = preview.file(name) or b""
        except InputError as error:
            status, name = HTTPStatus.INTERNAL_SERVER_ERROR, "problems.html"
            data = self._render(name, problems=dict.fromkeys([*error.problems, *preview.problems]))
        if not name.endswith(".html"):
            return status, name, data
        if preview.survey and (url := preview.survey.url):  # a link that an author typed in full
            published = re.escape(f'href="{html.escape(url.rstrip("/"))}').encode()
            data = re.sub(published + rb'(/|(?=["#?]))', f'href="{quote(base)}'.encode(), data)
        data += self._render(
            "reload.html",
            changes=_CHANGES,
            version=self._version,
            page=page and quote(page),
            is_content=status == HTTPStatus.OK,
            notices=[] if status == HTTPStatus.INTERNAL_SERVER_ERROR else preview.problems,
        )
        return status, name, data

    def _meant(self, path: str) -> str | None:
        """The page for a path that lacks its last slash, or dates from before `url` changed."""
        preview = self.server.preview
        for base in reversed(preview.bases):
            for whole in (path,) if Path(path).suffix == ".html" else (path, f"{path}/"):
                page = whole.removeprefix(base)
                if whole.startswith(base) and (not page or preview.file(_file_name(page))):
                    return page
        return None

    def _render(self, name: str, **facts: object) -> bytes:
        return self.server.pages.get_template(f"web/{name}.j2").render(facts).encode()

    def _send(self, status: HTTPStatus, data: bytes, kind: str, **headers: str) -> None:
        self.send_response(status)
        for header, value in headers.items():
            self.send_header(header, value)
        self.send_header("Site-Path", quote(self.server.preview.bases[-1]))
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are of no interest to an author."""


def _file_name(page: str) -> str:
    return page + "index.html" * (not page or page.endswith("/"))


def serve(course: Path, port: int, tell: Callable[[str], None]) -> None:
    find_sources(course, Problems())
    preview = Preview(course)
    remarks = keep_from_git(course)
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
        if preview.refresh() if changes or not count else preview.check_more():
            if not count:
                from ..render import figures  # noqa: F401 - so that the first page comes quickly

                tell(f"Previewing at {preview.origin}{quote(preview.bases[-1])} (Ctrl+C stops)")
                for remark in remarks:
                    tell(remark)
            if preview.problems or count:
                tell(str(InputError(preview.problems)) or "Updated.")


def _listen(preview: Preview, port: int) -> Server:
    for attempt in range(port, min(port + _PORTS_TRIED, 65536)):
        try:
            return Server(preview, attempt)
        except OSError:
            continue
    return Server(preview, 0)
