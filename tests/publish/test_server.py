import contextlib
import http.client
import re
import socket
import subprocess
import sys

import pytest

from tests.helpers import BENT, write


@contextlib.contextmanager
def serving(course, port=0):
    command = [sys.executable, "-m", "bentcoin", "serve", str(course), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(re.search(r"http://127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
        finally:
            server.terminate()


def get(port, path, **headers):
    with contextlib.closing(
        http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    ) as connection:
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.getheader("Location") or reply.read().decode("utf-8", "replace")


def after_saving(port, course, files, path="/a/"):
    """What a browser does: wait to be told of a change, then load the page again."""
    changes = re.search(r'"(/\.changes/[^"]+)', get(port, path)[1])[1]
    staged = write(course.parent / "staged", files)
    for name in files:
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).replace(course / name)
    assert get(port, changes)[1] not in changes
    return get(port, path)


def test_it_reloads_on_save_and_survives_a_mistake(tmp_path):
    lesson = "title: A\ncoins: [0.2, 0.6]\ndata: {file: d.csv}\npublish: draft\n"
    course = write(tmp_path / "course", {"scenarios/a.yaml": lesson, "scenarios/d.csv": "H\nT"})
    with serving(course) as port:
        assert "3 heads" in after_saving(port, course, {"scenarios/d.csv": "H\nH\nH"})[1]
        status, page = after_saving(port, course, {"scenarios/a.yaml": lesson + "piror: <b>"})
        assert status == 500 and "a.yaml:5:1" in page and "piror: &lt;b&gt;" in page
        assert after_saving(port, course, {"scenarios/a.yaml": lesson})[0] == 200
        assert (
            "Reworded"
            in after_saving(port, course, {"templates/documents/lesson.md.j2": "Reworded"})[1]
        )
        assert get(port, "/a/key.pdf")[1].startswith("%PDF")
    assert not (course / "site").exists()


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    files = {
        "scenarios/a.yaml": BENT + "publish: exercise",
        "course.yaml": "url: https://example.org/c/",
    }
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = taken.getsockname()[1]
        with serving(write(tmp_path_factory.mktemp("served"), files), busy) as port:
            assert port != busy
            yield port


def test_it_previews_under_the_real_sub_path(port):
    assert [get(port, path) for path in ("/", "/c/a")] == [(302, "/c/"), (302, "/c/a/")]
    assert get(port, "/c/assets/style.css")[0] == get(port, "/c/")[0] == 200


@pytest.mark.parametrize(
    "path",
    [
        "/c/course.yaml",
        "/c/../scenarios/a.yaml",
        "/c/a/%2e%2e/%2e%2e/course.yaml",
        "/c/a/key.pdf",
        "/c/a/scenario.yaml",
    ],
)
def test_it_serves_only_the_site(port, path):
    assert get(port, path)[0] == 404


def test_it_answers_only_to_local_names(port):
    assert get(port, "/c/", Host="example.org")[0] == 403
