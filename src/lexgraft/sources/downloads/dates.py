"""The dates of dumps: `20261101` for pages-articles, and `2026-11-01` for a Content File Export."""


def recency(date: str) -> tuple[str, bool]:
    """A key to sort by. Of one day's two dumps pages-articles wins, as it has no talk pages.

    >>> sorted(["20261101", "2026-11-01", "2026-12-01", "20261120"], key=recency)
    ['2026-11-01', '20261101', '20261120', '2026-12-01']
    """
    return date.replace("-", ""), "-" not in date
