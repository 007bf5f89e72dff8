import io
import unicodedata
import zipfile

import pypdf
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption

from common.refusal import Refusal
from policies.reading.archives import unpack
from policies.reading.files import Inspection, inspect_file, read_file
from policies.reading.formats import Format
from policies.reading.limits import MAX_BYTES
from policies.reading.pages import Origin, Role
from policies.reading.viewing import render_page
from tests.policies.reading.printing import WAITING, Printer, grid_of, texts


def refusal_of(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.pdf", b"", "file_empty"),
        ("a.txt", b" \r\n", "file_empty"),
        ("a.pdf", b"%PDF-1.7\nnothing here\n%%EOF", "pdf_damaged"),
        ("a.pdf", b"plain words", "pdf_damaged"),
        ("a.pdf", b"<!DOCTYPE html><title>404</title>", "unsupported_format"),
        ("a.hwp", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "hwp_binary"),
        ("a.heic", b"\x00\x00\x00\x18ftypheic", "unsupported_format"),
        ("a.png", b"\x89PNG\r\n\x1a\n", "image_damaged"),
        ("a.zip", b"PK\x03\x04cut", "zip_damaged"),
        ("a.txt", bytes(range(128, 256)) + b"\xff", "text_encoding"),
        ("a.txt", b"x\f" * 3001, "too_many_pages"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(tmp_path, name, content, code):
    (tmp_path / name).write_bytes(content)
    assert refusal_of(inspect_file, tmp_path / name).code == refusal_of(read_file, tmp_path / name).code == code


def test_a_pdf_that_was_cut_short_is_refused(printer):
    path = printer.text(60, 150, WAITING).save()
    path.write_bytes(path.read_bytes()[:-200])
    assert refusal_of(read_file, path).code == "pdf_truncated"


def test_limits_of_size_and_pages(tmp_path):
    with (tmp_path / "large.pdf").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert refusal_of(inspect_file, tmp_path / "large.pdf").code == "file_too_large"
    writer = pypdf.PdfWriter()
    for _ in range(3001):
        writer.add_blank_page(100, 100)
    writer.write(tmp_path / "long.pdf")
    assert "3,001쪽" in refusal_of(inspect_file, tmp_path / "long.pdf").message


def test_an_owner_password_needs_no_answer(tmp_path):
    printer = Printer(tmp_path / "a.pdf", encrypt=StandardEncryption("", "owner", canCopy=0))
    assert printer.text(60, 150, WAITING).read(password="unneeded").pages[0].text == WAITING


def test_a_user_password_is_asked_for(tmp_path):
    path = Printer(tmp_path / "a.pdf", encrypt="open").text(60, 150, WAITING).save()
    assert refusal_of(inspect_file, path).code == "pdf_password"
    assert refusal_of(read_file, path, password="wrong").code == "pdf_wrong_password"
    assert read_file(path, password="open").pages[0].text == WAITING
    assert Image.open(io.BytesIO(render_page(path, 1, password="open", scale=1))).size == (595, 842)
    assert refusal_of(render_page, path, 2, password="open").code == "no_such_page"


def test_a_photo_is_turned_upright_and_waits_for_ocr(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (80, 40), "white").save(tmp_path / "a.jpg", exif=exif)
    assert Image.open(io.BytesIO(render_page(tmp_path / "a.jpg", 1))).size == (40, 80)
    assert [page.origin for page in read_file(tmp_path / "a.jpg").pages] == [Origin.UNREAD]


def test_a_zip_gives_its_files_under_safe_korean_names(tmp_path):
    members = {
        "특약10.txt": "열",
        unicodedata.normalize("NFD", "특약2.txt"): "둘",
        "폴더/특약2.txt": "또 둘",
        "../../밖.txt": "밖",
        "XXXXXX.txt": "옛 이름",
        "__MACOSX/._특약2.txt": "x",
        ".DS_Store": "x",
    }
    path = zipped(tmp_path / "a.zip", members)
    path.write_bytes(path.read_bytes().replace(b"XXXXXX", "주계약".encode("cp949")))
    files = unpack(path, tmp_path / "out")
    assert [file.name for file in files] == ["밖.txt", "주계약.txt", "특약2.txt", "특약10.txt", "특약2 (2).txt"]
    assert {file.parent for file in files} == {tmp_path / "out"}
    assert inspect_file(path) == Inspection(Format.ZIP, 5)


def test_a_zip_counts_as_its_contents(tmp_path, monkeypatch):
    long = zipped(tmp_path / "long.zip", {"a.txt": "x\f" * 1600, "b.txt": "x\f" * 1600})
    assert refusal_of(inspect_file, long).code == "too_many_pages"
    monkeypatch.setattr("policies.reading.limits.MAX_BYTES", 1 << 20)
    bomb = zipped(tmp_path / "bomb.zip", {"a.txt": bytes(2 << 20)})
    assert refusal_of(unpack, bomb, tmp_path / "out").code == "file_too_large"
    assert not (tmp_path / "out").exists()


def test_a_bad_file_in_a_zip_is_named(tmp_path):
    inner = zipped(tmp_path / "inner.zip", {"a.txt": "가"}).read_bytes()
    assert refusal_of(inspect_file, zipped(tmp_path / "a.zip", {"안.zip": inner})).code == "zip_nested"
    assert refusal_of(inspect_file, zipped(tmp_path / "b.zip", {"빈.pdf": b""})).message.startswith("빈.pdf: ")
    assert refusal_of(inspect_file, zipped(tmp_path / "c.zip", {"폴더/": b""})).code == "zip_empty"


def paragraph(inner, attributes="", height=None):
    lines = "" if height is None else f'<hp:linesegarray><hp:lineseg vertpos="{height}"/></hp:linesegarray>'
    return f"<hp:p {attributes}><hp:run>{inner}</hp:run>{lines}</hp:p>"


def cell(text, row, column, rows=1):
    return (
        f"<hp:tc><hp:subList>{paragraph(f'<hp:t>{text}</hp:t>')}</hp:subList>"
        f'<hp:cellAddr colAddr="{column}" rowAddr="{row}"/><hp:cellSpan colSpan="1" rowSpan="{rows}"/></hp:tc>'
    )


def test_hwpx_keeps_its_pages_numbering_tables_and_boxes(tmp_path):
    table = f"<hp:tr>{cell('별빛진단금', 0, 0, rows=2)}{cell('300만원', 0, 1)}</hp:tr>"
    table += f"<hp:tr>{cell('600만원', 1, 1)}</hp:tr>"
    head = f"<hp:ctrl><hp:header><hp:subList>{paragraph('<hp:t>머리말</hp:t>')}</hp:subList></hp:header></hp:ctrl>"
    body = [
        paragraph(f"{head}<hp:t>제1조<hp:tab/>(가상의 </hp:t><hp:t>조문)</hp:t>", height=0),
        paragraph(f"<hp:t>{WAITING}</hp:t>", 'paraPrIDRef="7"', height=1600),
        paragraph("<hp:t>다음 표와 같습니다.</hp:t>", 'paraPrIDRef="7"', height=3200),
        paragraph(f"<hp:tbl>{table}</hp:tbl>", height=0),
        paragraph(f"<hp:tbl><hp:tr>{cell('【용어풀이】 가상의 풀이입니다.', 0, 0)}</hp:tr></hp:tbl>", 'pageBreak="1"'),
    ]
    header = (
        '<head xmlns="urn:head"><numbering id="1">'
        '<paraHead level="1" numFormat="CIRCLED_DIGIT">^1</paraHead></numbering>'
        '<paraPr id="7"><heading type="NUMBER" idRef="1" level="0"/></paraPr></head>'
    )
    section = f'<sec xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph">{"".join(body)}</sec>'
    path = zipped(tmp_path / "a.hwpx", {"Contents/header.xml": header, "Contents/section0.xml": section})
    first, second, third = read_file(path).pages
    assert texts(first) == ["제1조 (가상의 조문)", f"① {WAITING}", "② 다음 표와 같습니다."]
    assert grid_of(second) == [["별빛진단금", "300만원"], ["별빛진단금", "600만원"]]
    assert texts(third, Role.ASIDE) == ["【용어풀이】 가상의 풀이입니다."]
    assert refusal_of(render_page, path, 1).code == "no_page_image"


@pytest.mark.parametrize("section", ["<sec><p>", '<!DOCTYPE s [<!ENTITY a "b">]><sec>&a;</sec>'])
def test_hwpx_with_broken_xml_or_entities_is_refused(tmp_path, section):
    assert refusal_of(read_file, zipped(tmp_path / "a.hwpx", {"Contents/section0.xml": section})).code == "hwpx_damaged"
