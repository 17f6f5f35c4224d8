"""Clusters of regions by their tracks, and the enrichment of links between clusters."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from distal.analysis import hypergeometric
from distal.arrays import Ints
from distal.assays import find_track

RESTARTS = 10


def scaled(signal: pd.DataFrame) -> pd.DataFrame:
    """Each track from 0 to 1, whatever its unit or depth: the root of a value's share of the track's strong values."""
    signal = signal.astype(float).fillna(0).clip(lower=0)
    strong = signal.where(signal > 0).quantile(0.9).fillna(1)
    return (signal / strong).clip(upper=1) ** 0.5


def in_common(profiles: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Only the tracks that every table has, under the first table's names."""
    tables = list(profiles.values())
    tracks = sorted(name for name in tables[0].columns if all(find_track(name, each.columns) for each in tables))
    return {
        key: table[[find_track(name, table.columns) for name in tracks]].set_axis(tracks, axis=1)
        for key, table in profiles.items()
    }


def cluster(profiles: Mapping[str, pd.DataFrame], count: int, seed: int = 0) -> dict[str, Ints]:
    """k-means over the rows of all the tables at once, so that an id is one pattern in all of them.

    Ids count from 1, the cluster with most signal first. There are fewer than `count` if there are fewer patterns.
    """
    from sklearn.cluster import KMeans

    pooled = np.concatenate([table.to_numpy(float) for table in profiles.values()])
    patterns, pattern, repeats = np.unique(pooled, axis=0, return_inverse=True, return_counts=True)
    means = KMeans(min(count, len(patterns)), n_init=RESTARTS, random_state=seed).fit(patterns, sample_weight=repeats)
    ids = np.argsort(np.argsort(-means.cluster_centers_.sum(axis=1), kind="stable")) + 1
    bounds = np.cumsum([len(table) for table in profiles.values()])[:-1]
    return dict(zip(profiles, np.split(ids[means.labels_][pattern], bounds), strict=True))


def describe(profile: pd.DataFrame, ids: Ints) -> pd.DataFrame:
    """`cluster members track signal`: each cluster's mean of each track."""
    means = profile.groupby(ids).mean()
    cluster_of_row = np.repeat(means.index.to_numpy(), means.shape[1])
    return pd.DataFrame(
        {
            "cluster": cluster_of_row,
            "members": np.bincount(ids)[cluster_of_row],
            "track": np.tile(means.columns, len(means)),
            "signal": means.to_numpy().ravel(),
        }
    )


def links_between(element_cluster: Ints, promoter_cluster: Ints) -> pd.DataFrame:
    """From each link's two clusters: the links between each two, against those expected if ends paired at random."""
    counts = pd.crosstab(element_cluster, promoter_cluster)
    row, column = np.indices(counts.shape).reshape(2, -1)
    links, total = counts.to_numpy(), len(element_cluster)
    leaving, arriving = links.sum(axis=1)[row], links.sum(axis=0)[column]
    table = pd.DataFrame(
        {
            "element_cluster": counts.index[row],
            "promoter_cluster": counts.columns[column],
            "links": links.ravel(),
            "expected": leaving * arriving / total,
        }
    )
    return table.join(hypergeometric.tested(table["links"], leaving, arriving, total))
