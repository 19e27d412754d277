"""Starting a course, and adding a scenario to one. No file is ever overwritten."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from ..reading.folders import PRIVATE, built_in, course_part, is_private
from ..reading.outline import as_title, find_sources, without_number
from ..reading.problems import Place, Problems, quoted, suggestion
from .names import check_title, path_for
from .private import keep_from_git

SCHEMA = "scenario.schema.json"
WORKFLOW = ".github/workflows/pages.yml"
UNKNOWN_SOURCE = "git+https://HOST/OWNER/bentcoin@COMMIT"
_SCHEMA_LINE = re.compile(r"# yaml-language-server:.*\n")
_PRIVATE_HOST = re.compile(
    r"[^.]*|[\d.]+|.*:.*|.*\.(local|localhost|internal|lan|home|test|invalid)"
)


def workflow(requirement: str) -> str:
    return _starter("pages.yml").replace(UNKNOWN_SOURCE, requirement)


def public_source(direct_url: str | None) -> str | None:
    """The git URL and commit that pip recorded at installation, if a workflow could use them."""
    record = json.loads(direct_url or "{}")
    url, vcs = urlsplit(record.get("url", "")), record.get("vcs_info", {})
    host, commit = url.hostname or "", vcs.get("commit_id", "")
    if (
        vcs.get("vcs") != "git"
        or url.scheme != "https"
        or url.username
        or url.password
        or url.query
    ):
        return None
    requirement = f"git+https://{url.netloc}{url.path}@{commit}"
    if _PRIVATE_HOST.fullmatch(host) or not re.fullmatch(r"[\w+:/.@~%-]+", requirement):
        return None
    return requirement


def init(folder: Path) -> list[str]:
    """Returns what the author still has to do."""
    from ..lesson.schema import schema_text

    requirement = public_source(distribution("bentcoin").read_text("direct_url.json"))
    example = folder / "scenarios" / "01-first-lesson.yaml"
    files = {
        folder / "course.yaml": _starter("course.yaml"),
        folder / ".gitignore": _starter("gitignore"),
        folder / SCHEMA: schema_text(),
        folder / WORKFLOW: workflow(requirement or UNKNOWN_SOURCE),
        example: _with_schema(_starter("first-lesson.yaml"), example, folder),
    }
    if (settings := course_part(folder, "course.yaml")).exists():
        raise Place(str(settings)).error(
            "this is a course already, so nothing was changed. Add a lesson with: bentcoin new NAME"
        )
    present = [path for path in files if path.exists() or path.is_symlink()]
    _create({path: text.encode() for path, text in files.items() if path not in present})
    remarks = [f"Kept your own {path}." for path in present]
    if folder / ".gitignore" in present:
        remarks.append("Add the lines site/, handouts/ and private/ to that .gitignore.")
    if not requirement and folder / WORKFLOW not in present:
        line = files[folder / WORKFLOW].partition(UNKNOWN_SOURCE)[0].count("\n") + 1
        remarks.append(
            f"Before you publish, fill in line {line} of {folder / WORKFLOW} with a public git URL "
            "and commit of bentcoin. This copy was not installed from one."
        )
    return remarks


def new(name: str, like: str | None, here: Path, *, sheet: bool = False) -> Path:
    """A sheet starts in the private folder, since it may be an exam."""
    course = next((f for f in (here, *here.absolute().parents) if (f / "scenarios").is_dir()), here)
    is_secret = sheet or is_private(name.replace("\\", "/"))
    path = path_for(name, course, course_part(course, PRIVATE if is_secret else "scenarios"))
    title = as_title(without_number(path.stem)).replace("'", "''")
    blank = _starter("sheet.yaml" if sheet else "scenario.yaml").replace("TITLE", title)
    if not like:
        check_title(name, blank, course)
    text, files = _example(like, path.parent, sheet=sheet) if like else (blank, {})
    _create(files | {path: _with_schema(text, path, course).encode()})
    keep_from_git(course)
    return path


def _example(name: str, folder: Path, *, sheet: bool) -> tuple[str, dict[Path, bytes]]:
    """Its text without links to other examples, and the files that it needs beside it."""
    from ..lesson.sheet import Sheet
    from ..lesson.work import read_work
    from ..outputs.shared.download import with_links

    home = built_in("scenarios").parent
    examples = {Path(source.address).name: source for source in find_sources(home, Problems())}
    source = examples.get(without_number(Path(name).stem).lower())
    if source is None:
        raise Place("--like").error(
            f"there is no example {quoted(name)}. {suggestion(name, examples)}"
        )
    scenario, text = read_work(source.path, home), source.path.read_text(encoding="utf-8")
    if sheet and not isinstance(scenario, Sheet):
        raise Place("--like").error(f"{quoted(name)} is no sheet. Try sample-exam.")
    if isinstance(scenario, Sheet) and scenario.uses:
        raise Place("--like").error(
            f"{quoted(name)} needs other files of the example course. Try sample-exam."
        )
    text = with_links(text, {link.href: "" for link in scenario.links() if not link.file})
    needed = [
        home / name
        for name in (*scenario.data_files, *(k.file for k in scenario.links() if k.file))
    ]
    copies = {folder / path.relative_to(source.path.parent): path.read_bytes() for path in needed}
    return text, {
        p: data for p, data in copies.items() if not (p.is_file() and p.read_bytes() == data)
    }


def _with_schema(text: str, path: Path, course: Path) -> str:
    up = "../" * len(path.parent.relative_to(course).parts)
    return f"# yaml-language-server: $schema={up}{SCHEMA}\n{_SCHEMA_LINE.sub('', text)}"


def _starter(name: str) -> str:
    return (built_in("templates") / "starter" / name).read_text(encoding="utf-8")


def _create(files: dict[Path, bytes]) -> None:
    for path in files:
        if path.exists() or path.is_symlink():
            raise Place(str(path)).error(
                "this file exists already, and nothing was changed. Choose another name."
            )
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
