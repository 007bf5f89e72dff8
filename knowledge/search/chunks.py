"""An article in pieces short enough to embed, each known by the digest of its text."""

import hashlib
import textwrap
from functools import lru_cache

_LONGEST_CHUNK = 400  # characters


@lru_cache(maxsize=10_000)
def chunks_of(title: str, text: str) -> dict[str, str]:
    """The heading line gives way to the bare title, so riders that only number an article differently share it."""
    lines = text.splitlines()
    packed: list[str] = []
    for line in lines[1:] if title and len(lines) > 1 else lines:
        for piece in textwrap.wrap(line, _LONGEST_CHUNK) if len(line) > _LONGEST_CHUNK else [line.strip()]:
            if packed and len(packed[-1]) + len(piece) < _LONGEST_CHUNK:
                packed[-1] += " " + piece
            elif piece:
                packed.append(piece)
    titled = [f"{title}\n{chunk}".strip() for chunk in packed]
    return {hashlib.sha256(chunk.encode()).hexdigest()[:20]: chunk for chunk in titled}
