"""The same engine on a Dask cluster, over segments in a directory or an object store. See docs/cluster.md."""

try:
    from .dataset import Dataset
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"{missing}; a cluster needs: pip install 'dejaboard[cluster]'", name=missing.name
    ) from None

__all__ = ["Dataset"]
