"""How data travels to the browser: JSON with its arrays as raw bytes, gzipped.

A packet is the length of the JSON (4 bytes, little-endian), the JSON, and then the arrays, each
starting at a multiple of 4. In the JSON an array is ``{"$array": [type, offset, length]}``.
js/packet.js reads it.
"""

import gzip
import json
from typing import Any

import numpy as np

_INTEGERS = ("u1", "u2", "i4")


def encode(content: Any, level: int = 1) -> bytes:
    """Pack JSON-like content. Arrays are flattened, and stored in the narrowest type that fits."""
    arrays = bytearray()

    def refer(value: np.ndarray | np.generic) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        kind, offset = _narrowest(value), len(arrays)
        arrays.extend(value.astype(f"<{kind}").tobytes())
        arrays.extend(bytes(-len(arrays) % 4))
        return {"$array": [kind, offset, value.size]}

    text = json.dumps(content, default=refer, separators=(",", ":"), allow_nan=False).encode()
    text += b" " * (-len(text) % 4)
    return gzip.compress(len(text).to_bytes(4, "little") + text + arrays, level, mtime=0)


def decode(packet: bytes) -> Any:
    """What ``encode`` was given, with flat arrays."""
    raw = gzip.decompress(packet)
    start = 4 + int.from_bytes(raw[:4], "little")

    def revive(value: dict[str, Any]) -> Any:
        if "$array" not in value:
            return value
        kind, offset, length = value["$array"]
        return np.frombuffer(raw, f"<{kind}", length, start + offset)

    return json.loads(raw[4:start], object_hook=revive)


def _narrowest(array: np.ndarray) -> str:
    if array.dtype.kind == "f":
        return "f4"
    low, high = int(array.min(initial=0)), int(array.max(initial=0))
    for kind in _INTEGERS:
        if np.iinfo(kind).min <= low and high <= np.iinfo(kind).max:
            return kind
    raise OverflowError(f"{low} to {high} does not fit in 32 bits")
