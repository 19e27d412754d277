import ast

from tests.helpers import ROOT

ROOMS = ["scenario", "compute", "explain", "render", "publish"]


def test_imports_run_one_way():
    for position, room in enumerate(ROOMS):
        for path in (ROOT / "generator" / room).rglob("*.py"):
            depth = len(path.relative_to(ROOT / "generator").parts)
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ImportFrom) and node.level == depth:
                    assert node.module.split(".")[0] in ROOMS[:position], path
