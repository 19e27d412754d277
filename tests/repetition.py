"""How much of a site's visible prose is in sentences that five or more lessons share.

`python -m tests.repetition SITE` lists those sentences.
"""

import re
import sys
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

SHARED_BY = 5
UNSEEN = {"math", "svg", "table", "form", "pre", "nav", "script"}
ENDS_A_LINE = {"p", "li", "figcaption", "summary", "h2", "h3", "h4", "div"}
VOID = {"img", "br", "hr", "input", "meta", "link"}


class Prose(HTMLParser):
    """What a reader sees on opening a page, without its headings, tables and formulas."""

    def __init__(self, html):
        super().__init__()
        self.text, self.open = [], []
        self.feed(html[html.index("<article") : html.index("</article>")])

    def handle_starttag(self, tag, attrs):
        if tag == "math":
            self.handle_data(" 0 ")
        if tag not in VOID:
            is_unseen = tag in UNSEEN or tag == "details" or re.fullmatch(r"h\d", tag)
            self.open.append(is_unseen or "hidden" in dict(attrs))

    def handle_startendtag(self, tag, attrs):
        """It holds no text."""

    def handle_endtag(self, tag):
        self.open.pop()
        self.text.append("\n" * (tag in ENDS_A_LINE))

    def handle_data(self, data):
        if not any(self.open):
            self.text.append(data.replace("\n", " "))


def sentences(path):
    text = "".join(Prose(path.read_text(encoding="utf-8")).text)
    text = re.sub(r"(Figure|Table) \d+\.", "", text)
    found = (re.findall(r"[^\W\d]+", each) for each in re.split(r"(?<=[.?!])\s+|\n", text))
    return [" ".join(words) for words in found if words]


def repetition(site):
    """The words of each shared sentence over the whole site, and the words of all sentences."""
    pages = [sentences(path.with_name("index.html")) for path in site.rglob("table.csv")]
    lessons = Counter(sentence for page in pages for sentence in set(page))
    words = Counter()
    for sentence in (sentence for page in pages for sentence in page):
        words[sentence] += len(sentence.split())
    return Counter({s: n for s, n in words.items() if lessons[s] >= SHARED_BY}), words.total()


if __name__ == "__main__":
    shared, total = repetition(Path(sys.argv[1]))
    for sentence, count in shared.most_common():
        print(count, sentence)
    print(f"{shared.total():,} of {total:,} words: {shared.total() / total:.1%}")
