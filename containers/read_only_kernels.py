"""Lets Numba load the kernels that were compiled into the image. It would pass over a cache that it cannot write to."""

import warnings

from numba.core import caching


class Locator(caching.InTreeCacheLocator):
    def ensure_cache_path(self) -> None:
        pass


def _warn_instead_of_saving(cache: caching.Cache, signature: object, compiled: object) -> None:
    warnings.warn(f"the image lacks a kernel, which was compiled now: {cache!r} {signature}", RuntimeWarning, 1)


caching.Cache.save_overload = _warn_instead_of_saving
