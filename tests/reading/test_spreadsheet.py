import pytest

from tests.helpers import read, refusal

SCENARIO = {
    "coins": [0.5],
    "outcomes": ["geheilt", "übel"],
    "data": {"file": "d.csv", "column": "Result"},
}
ROWS = [
    ["Name", "result"],
    ["Zoë, M.", "Geheilt"],
    ["Jürgen", "ÜBEL "],
    ["absent", ""],
    ["Ann", "geheilt"],
]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("top", ["", "Result\r\n\r\n", "sep=;\r\n"])
def test_sheets_as_they_are_saved(separator, encoding, top):
    lines = [separator.join(f'"{cell}"' if "," in cell else cell for cell in row) for row in ROWS]
    text = top + "\r\n".join([*lines, separator, ""])
    tally = read(SCENARIO, d_csv=text.encode(encoding)).groups[0].batches[0]
    empty = sum(entry.rows for entry in tally.file.left_out if entry.reason == "empty")
    assert (tally.order, empty) == ((0, 1, 0), 1)


@pytest.mark.parametrize("text", ["H\nT\nH\n", "flip\nH\nT\nH\n", "1.0\n0.0\n1.0"])
def test_a_single_column_needs_no_name(text):
    assert read({"coins": [0.5], "data": {"file": "d.csv"}}, d_csv=text).groups[0].batches[
        0
    ].order == (
        0,
        1,
        0,
    )


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("id,result\n1,geheilt\n2,gehielt\n", ("d.csv", 3), "'geheilt'?"),
        ("id,result\n1,geheilt\n2,3,geheilt\n", ("d.csv", 3), "more cells"),
        ("id,reslut\n1,geheilt\n", ("s.yaml", 9), "'reslut'?"),
        ("result,result\ngeheilt,geheilt\n", ("s.yaml", 9), "two columns"),
        ('id,result,note\n1,geheilt,"odd\n2,geheilt,ok\n', ("d.csv", 2), "stray"),
        ("id,result\n1,1\n2,0\nTotal,1\n", ("d.csv", 4), "a total"),
        ("result,count\ngeheilt,30\nübel,10\n", ("s.yaml", 9), "table of counts"),
        ("id,result\n", ("s.yaml", 9), "no observations"),
        (b"PK\x03\x04" + bytes(range(256)), ("s.yaml", 9), "as CSV"),
    ],
)
def test_faults_are_located(text, place, words):
    (problem,) = refusal(SCENARIO, d_csv=text)
    assert problem.place.file.endswith(place[0])
    assert (problem.place.line, words in problem.message) == (place[1], True)


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("id,tails\n1,1\n2,0\n", "tails", "outcomes: [tails, heads]"),
        ("heads\n1\n0\n", None, "which column"),
        ("Haeds\nT\nH\n", None, "'heads'?"),
        ("id;result\n1;H\n", None, "which column"),
        ("H,T,H\n", None, "which column"),
    ],
)
def test_an_ambiguous_sheet_is_not_guessed_at(text, column, words):
    data = {"file": "d.csv"} | ({"column": column} if column else {})
    assert words in refusal({"coins": [0.5], "data": data}, d_csv=text)[0].message
