"""What the OCR engines have in common."""

import hashlib
import os
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from policies.reading.sheets import Sheet


class OcrEngine(ABC):
    """Raises `Refusal` with a code that starts with `ocr_` when it cannot read."""

    name: str
    cache: Path | None = None  # answers are kept here, so that a job that was killed does not start over

    @abstractmethod
    def read(self, picture: Image.Image, width: float) -> Sheet:
        """Reads a grey picture of a page that is `width` points wide."""

    def remembered(self, picture: Image.Image, recognise: Callable[[Image.Image], str]) -> str:
        if self.cache is None:
            return recognise(picture)
        digest = hashlib.sha256(f"{recognise.__name__}{picture.size}".encode() + picture.tobytes()).hexdigest()
        kept = self.cache / f"{self.name}-{digest}"
        if kept.exists():
            return kept.read_text("utf-8")
        answer = recognise(picture)
        self.cache.mkdir(parents=True, exist_ok=True)
        handle, partial = tempfile.mkstemp(dir=self.cache)
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(answer)
        Path(partial).replace(kept)
        return answer
