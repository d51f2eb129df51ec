"""Arguments that are used in Python before the native code has checked them."""

import operator
from typing import SupportsIndex


def integer(name: str, value: SupportsIndex) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None
