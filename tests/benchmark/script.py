"""The rival: what an instructor would script by hand with scipy, pyplot and Jinja.

Four figures a page, math left as LaTeX, no explanations and no PDFs. It turns each NAME.json in
the current folder, holding a title and flips, into pages/NAME.html.
"""

import json
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from jinja2 import Template
from scipy import stats

PAGE = """<!doctype html><title>{{ title }}</title><h1>{{ title }}</h1>
<table>{% for row in rows %}
<tr>{% for x in row %}<td>{{ "%.3g" % x }}{% endfor %}{% endfor %}</table>
<p>$$K = {{ "%.4f" % evidence }}$$ The most likely coin is number {{ best }}.</p>
{% for picture in pictures %}<img src="{{ picture }}" alt="">{% endfor %}"""
BIASES = np.arange(11) / 10


def likelihood(flips):
    return stats.binom.pmf(flips.count("H"), len(flips), BIASES)


def save(name, quantity, draw):
    figure, axes = plt.subplots(figsize=(6.4, 3.6), layout="constrained")
    draw(axes)
    axes.set_xlabel("Bias")
    axes.set_ylabel(quantity)
    figure.savefig(f"pages/{name}-{quantity}.svg")
    plt.close(figure)
    return f"{name}-{quantity}.svg"


def page(name, title, flips):
    prior, fit = np.ones(11) / 11, likelihood(flips)
    posterior = prior * fit / (prior @ fit)

    def history(axes):
        for seen in range(1, len(flips) + 1):
            belief = likelihood(flips[:seen])
            axes.plot(BIASES, belief / belief.sum(), marker="o", markersize=3, label=seen)
        axes.legend(title="Flips seen", ncols=3, fontsize="small")

    columns = {"prior": prior, "likelihood": fit, "posterior": posterior}
    pictures = [
        save(name, quantity, lambda axes, heights=heights: axes.bar(BIASES, heights, width=0.07))
        for quantity, heights in columns.items()
    ]
    html = Template(PAGE, autoescape=True).render(
        title=title,
        rows=zip(BIASES, *columns.values(), strict=True),
        evidence=prior @ fit,
        best=posterior.argmax(),
        pictures=[*pictures, save(name, "history", history)],
    )
    Path(f"pages/{name}.html").write_text(html)


if __name__ == "__main__":
    Path("pages").mkdir(exist_ok=True)
    for source in sorted(Path().glob("*.json")):
        page(source.stem, **json.loads(source.read_text()))
