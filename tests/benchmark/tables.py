"""Markdown tables, printed a row at a time."""


def table(*titles):
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def seconds(run):
    return f"refused in {run.seconds:.1f}" if run.refused else f"{run.seconds:.2f}"


def megabytes(*runs):
    peak = max(run.megabytes for run in runs)
    return f"{peak:,.0f}" if peak else ""
