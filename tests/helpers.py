import contextlib
import io
import json
import re
import subprocess
import sys
import tempfile
import threading
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml
from pypdf import PdfReader

from bentcoin.lesson.lesson import Lesson
from bentcoin.lesson.results import solve
from bentcoin.lesson.results_json import pieces
from bentcoin.lesson.statement import statement
from bentcoin.lesson.work import read_work
from bentcoin.reading.problems import InputError
from bentcoin.render import blocks
from bentcoin.render.document import Writer
from bentcoin.render.inlines import plain_text
from bentcoin.render.templating import templates_for

ROOT = Path(__file__).parent.parent
COURSE = sorted((ROOT / "scenarios").rglob("*.yaml"))
SHEETS = [path for path in COURSE if re.search(rb"(?m)^(problems|text):", path.read_bytes())]
EXAMPLES = [p for p in COURSE if p not in SHEETS and b"publish: practice" not in p.read_bytes()]
EXAM = next(path for path in SHEETS if "sample-exam" in path.name)
BENT = "title: Bent\ncoins: {points: 11}\ndata: TTTHTHTTTTTH\n"


def reading(number):
    return next((ROOT / "tests/readings").glob(f"{number:02}-*.yaml")).read_text(encoding="utf-8")


def as_yaml(source):
    if isinstance(source, dict):
        return yaml.safe_dump({"title": "T", **source}, sort_keys=False, allow_unicode=True)
    return source


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = as_yaml(content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read(source, **files):
    """A scenario from YAML text, or from a mapping that is given a title."""
    with tempfile.TemporaryDirectory() as folder:
        extra = {name.replace("_", "."): content for name, content in files.items()}
        return read_work(write(Path(folder), {"s.yaml": source, **extra}) / "s.yaml")


def as_printed(results):
    """What `solve --json` gives."""
    return json.loads("".join(pieces(results.record())))


def solved(source, **files):
    return as_printed(solve(read(source, **files)))


def refusal(source, **files):
    with pytest.raises(InputError) as caught:
        solved(source, **files)
    return caught.value.problems


def document(source, name="lesson"):
    results = solve(read(source))
    writer = Writer(templates_for(ROOT), statement(results.scenario))
    return writer.write(name, lesson=Lesson(results), on_screen=True, variant=None, example=None)


def runs_of_text(found):
    """Every paragraph, caption and cell of a document, as lists of tokens."""
    for block in found:
        if isinstance(block, blocks.Text):
            yield from (token.children or [token] for token in block.tokens)
        elif isinstance(block, blocks.Box):
            yield from runs_of_text(block.blocks)
        elif isinstance(block, blocks.Heading):
            yield block.words
        elif isinstance(block, blocks.Figure | blocks.Table):
            yield block.caption
        if isinstance(block, blocks.Table):
            cells = (cell for row in block.rows for cell in row.cells)
            yield from (*block.head, *(cell for cell in cells if isinstance(cell, list)))


def prose(source, name="lesson"):
    found = document(source, name)
    numbers = [cell for table in tables(found) for row in table for cell in row if name != "lesson"]
    return " ".join(" ".join([*map(plain_text, runs_of_text(found)), *numbers]).split())


def tables(found):
    """Each table of a document, as rows of text."""

    def text(cell):
        return cell.text if isinstance(cell, blocks.Number) else plain_text(cell or [])

    return [
        [list(map(text, cells)) for cells in (block.head, *(row.cells for row in block.rows))]
        for block in found
        if isinstance(block, blocks.Table)
    ]


def bentcoin(*arguments, **options):
    command = [sys.executable, "-m", "bentcoin", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


def snapshot(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def pdf_pages(data):
    reader = PdfReader(io.BytesIO(data if isinstance(data, bytes) else data.read_bytes()))
    return [" ".join(page.extract_text().split()) for page in reader.pages]


def pdf_text(data):
    return " ".join(pdf_pages(data))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self._text = [], []
        self.feed(html)
        self.text = re.sub(r"\s+", " ", "".join(self._text))
        self.ids = [attributes["id"] for _, attributes in self.tags if "id" in attributes]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._text.append(data)


@contextlib.contextmanager
def pages_host(site, base="/my-course/"):
    """Serves a folder as GitHub Pages does: under a sub-path, with its 404 page."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=site)

        def translate_path(self, path):
            inside = path.startswith(base)
            return super().translate_path(path[len(base) - 1 :] if inside else "/nowhere")

        def send_error(self, code, *_):
            self.send_response(code)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write((site / "404.html").read_bytes())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{base}"
        server.shutdown()
