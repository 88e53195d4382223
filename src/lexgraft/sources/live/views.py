"""How often people open articles, from Wikimedia's page view service."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any
from urllib.parse import quote

from lexgraft.sources.live.mediawiki import Wiki


def yearly_views(wiki: Wiki, address: str, titles: Sequence[str]) -> list[int | None]:
    """Each article's views in twelve months, or None where the service has no data on it."""
    client = wiki.client
    project = f"{address.rstrip('/')}/metrics/pageviews/per-article/{wiki.site.host}"
    period = _last_year(client.answers.began().date())

    def read(body: Any) -> int | None:
        # Status 404 may mean no views, or that they are not loaded yet.
        return sum(int(month["views"]) for month in body["items"]) if "items" in body else None

    # A redirect's views are counted apart from its article's.
    articles = [page and page["title"] for page in wiki.pages(titles, leads=True)]
    urls = {
        title: f"{project}/all-access/user/{quote(title.replace(' ', '_'), '')}/monthly/{period}"
        for title in filter(None, articles)
    }
    found = client.each(
        "page views",
        list(urls.values()),
        lambda url: client.request("GET", url, read, accept=[404]),
    )
    views = dict(zip(urls, found, strict=True))
    return [views[title] if title else None for title in articles]


def _last_year(today: date) -> str:
    """The last twelve whole months. A month's figures take some days to appear.

    >>> _last_year(date(2027, 3, 20)), _last_year(date(2027, 1, 2))
    ('2026030100/2027022800', '2025120100/2026113000')
    """
    end = (today - timedelta(days=5)).replace(day=1)
    return f"{end.replace(year=end.year - 1):%Y%m%d}00/{end - timedelta(days=1):%Y%m%d}00"
