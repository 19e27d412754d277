"""A lesson's source as a reader downloads it: able to build again, and with nothing private."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

import yaml

from ...lesson.scenario import Scenario
from ...reading.values import fold


def with_data(text: str, scenario: Scenario) -> str:
    """The data as they were read stand in for each data file, whose other cells may be private."""
    if not scenario.data_files:
        return text
    # By place, because an alias gives the same node again.
    edits = {(n.start_mark.index, n.end_mark.index): data for n, data in _read_in(text, scenario)}
    for (start, end), data in sorted(edits.items(), reverse=True):
        typed = text[start:end].rstrip()
        anchor = re.match(r"(&\S+\s+)?", typed)
        assert anchor
        written = anchor[0] + json.dumps(data, ensure_ascii=False)
        text = text[:start] + written + text[start + len(typed) :]
    return text


def with_links(text: str, addresses: Mapping[str, str]) -> str:
    """Each of these links leads to the address given or, if that is empty, becomes its words."""
    for href, address in addresses.items():
        spellings = "|".join(map(re.escape, (href, unquote(href))))
        target = rf"(?:<(?:{spellings})>|(?:{spellings}))"
        if not address:
            text = re.sub(rf"\[([^\[\]]*)\]\({target}\)", r"\1", text)
        text = re.sub(
            rf"""(\]\(\s*|\]: +){target}(?=[\s)'"]|$)""",
            r"\g<1>" + (address or "#").replace("\\", "%5C"),
            text,
        )
    return text


def zipped(files: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """The same bytes at any time and, unless they are compressed, on any system."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file
            archive.writestr(entry, data, compression)
    return packed.getvalue()


def _read_in(text: str, scenario: Scenario) -> Iterator[tuple[yaml.Node, object]]:
    """Each node that names a data file, with the data that came of it."""
    given = _keys(yaml.compose(text, yaml.CBaseLoader))
    groups = [[b.file and scenario.model.as_typed(b) for b in g.batches] for g in scenario.groups]
    if "groups" not in given:
        typed = given["batches"].value if "batches" in given else [given["data"]]
    elif {"file", "by"} <= _keys(given["groups"]).keys():
        yield given["groups"], {g.name: b[0] for g, b in zip(scenario.groups, groups, strict=True)}
        return
    else:
        typed = [node for _, node in given["groups"].value]
    read = [batch for batches in groups for batch in batches]
    for node, data in zip(typed, read, strict=True):
        if data:
            yield _keys(node).get("data", node), data  # a group may have its prior beside them


def _keys(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return {fold(key.value): value for key, value in pairs}
