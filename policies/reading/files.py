from pathlib import Path
import pypdfium2
from policies.reading.assembly import draft_sheets, finish
from policies.reading.glyphs import read_sheet
from policies.reading.pages import Reading, Bookmark
from policies.reading.plain_text import decode, draft_text, split_pages


def read_file(path, *, name=None, password="", ocr=None, progress=None):
    path = Path(path)
    if path.read_bytes()[:4] != b"%PDF":
        return Reading(name or path.name, finish([draft_text(split_pages(decode(path.read_bytes())))]))
    document = pypdfium2.PdfDocument(path)
    return Reading(name or path.name, finish(draft_sheets(read_sheet(page)[0] for page in document)))
