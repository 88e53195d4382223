"""The company that a sense keeps: the sum of the contexts in which its word means it."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from lexgraft.core.vectors import unit
from lexgraft.wsd.usage.candidates import nearness
from lexgraft.wsd.usage.mixture import probabilities
from lexgraft.wsd.usage.occurrences import in_gloss
from lexgraft.wsd.usage.sampling import Sample, Sampler


def company(sample: Sample, sampler: Sampler) -> list[pl.Series]:
    """The `uses` and `direction` of each part.

    Edges are weighed by these, so the contexts are shared out again without the graph's help,
    and the texts that define senses are left out.
    """
    readings, contexts = sample.readings.filter(~in_gloss()), sample.contexts
    found, background = sample.parts["found"].to_numpy(), sampler.background
    unaided = readings.with_columns(
        nearness=nearness(readings, contexts, sampler.profiles.own_vectors(), background),
        start=pl.col("start") + found[readings["part"].to_numpy()],
    )
    kept = (
        unaided.select("part", "occurrence", "number", "page", "is_new")
        .with_columns(chance=probabilities(unaided, rounds=1))
        .join(
            sampler.articles.with_columns(is_new=True),
            ["number", "page", "is_new"],
            "anti",
            maintain_order="left",
        )
    )
    places = kept["part"].to_numpy(), kept["occurrence"].to_numpy()
    shares = csr_array(
        (kept["chance"].to_numpy().astype(np.float32), places), (len(found), len(contexts))
    )
    uses = shares.sum(axis=1)
    sums = shares @ contexts - uses[:, None] * background.mean
    directions = np.rint(unit(background.whitened(sums)) * 256).clip(-127, 127)
    return [
        pl.Series("uses", uses, pl.Float64),
        pl.Series("direction", directions.astype(np.int8)),
    ]
