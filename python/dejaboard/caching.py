"""`functools.cached_property` without its lock.

Before Python 3.12, that has one lock for all the objects of a class. Threads take turns at it, and a child that is
forked while another thread holds it waits for ever.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property:
        def __init__(self, compute: Callable[[object], object]) -> None:
            self._compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance: object, owner: type | None = None) -> object:
            if instance is None:
                return self
            return vars(instance).setdefault(self._compute.__name__, self._compute(instance))
