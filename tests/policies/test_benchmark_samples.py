import pypdfium2

from policies.benchmark.scale import write_samples
from tests.policies.samples import pdf


def test_the_short_sample_is_spread_through_the_long_one(tmp_path):
    source, short, long = tmp_path / "source.pdf", tmp_path / "short.pdf", tmp_path / "long.pdf"
    source.write_bytes(pdf("\f".join(map(str, range(400)))))

    write_samples([source], short, long)

    with pypdfium2.PdfDocument(short) as few, pypdfium2.PdfDocument(long) as many:
        assert (len(few), len(many)) == (150, 1500)
        assert [few[at].get_textpage().get_text_range() for at in (0, 14, 15, 149)] == ["0", "14", "150", "164"]
