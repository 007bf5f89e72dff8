import io
import json
import os
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader

from common.refusal import Refusal
from policies.reading.files import read_file
from policies.reading.ocr.engines import engine_from_environment
from policies.reading.ocr.repairs import repair_codes, repair_words
from policies.reading.pages import Origin, Role
from policies.reading.pdf import is_garbage
from policies.reading.viewing import render_page
from tests.policies.reading.printing import WAITING, Printer, grid_of, texts


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
        fields = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        self.server.requests.append((self.headers, fields))
        status, answer = self.server.answers.pop(0) if len(self.server.answers) > 1 else self.server.answers[0]
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr("policies.reading.ocr.service.PAUSES", (0, 0))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    server = HTTPServer(("127.0.0.1", 0), Service)
    server.requests, server.answers = [], []
    url = f"http://127.0.0.1:{server.server_port}"
    server.settings = {
        "upstage": {
            "INSUREGRAPH_UPSTAGE_API_KEY": "up_key",
            "INSUREGRAPH_UPSTAGE_OCR_URL": f"{url}/v1/document-digitization",
        },
        "clova": {"INSUREGRAPH_CLOVA_OCR_SECRET": "secret", "INSUREGRAPH_CLOVA_OCR_URL": f"{url}/general"},
    }
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def photo(tmp_path):
    picture = Image.new("L", (1190, 1684), 255)
    pen = ImageDraw.Draw(picture)
    for y in (400, 450, 500):
        pen.line((100, y, 700, y), width=2)
    for x in (100, 400, 700):
        pen.line((x, 400, x, 500), width=2)
    picture.save(tmp_path / "photo.png")
    return tmp_path / "photo.png"


def element(category, text="", html=""):
    corners = [{"x": x, "y": y} for x, y in [(0.1, 0.2), (0.9, 0.2), (0.9, 0.3), (0.1, 0.3)]]
    return {"category": category, "page": 1, "content": {"text": text, "html": html}, "coordinates": corners}


def word(text, x, y, ends_line=True):
    corners = [{"x": x + dx, "y": y + dy} for dx, dy in [(0, 0), (20 * len(text), 0), (20 * len(text), 20), (0, 20)]]
    return {"inferText": text, "inferConfidence": 0.99, "lineBreak": ends_line, "boundingPoly": {"vertices": corners}}


UPSTAGE_PAGE = {"elements": [element("paragraph", WAITING)]}


def test_upstage_gives_paragraphs_tables_and_furniture(service, photo):
    table = '<table><tr><td rowspan="2">별빛</td><td>300만원</td></tr><tr><td>600만원</td></tr></table>'
    elements = [
        element("paragraph", WAITING),
        element("table", html=table),
        element("footer", "- 7 -"),
        element("new", "끝"),
    ]
    service.answers += [(429, {"error": {"message": "slow down"}}), (200, {"elements": elements})]
    [page] = read_file(photo, ocr=engine_from_environment(service.settings["upstage"])).pages
    assert (page.origin, texts(page), page.printed_number) == (Origin.OCR, [WAITING, "끝"], "7")
    assert grid_of(page) == [["별빛", "300만원"], ["별빛", "600만원"]]
    assert page.lines[0].box == pytest.approx((0.1, 0.2, 0.9, 0.3))
    headers, fields = service.requests[-1]
    assert (headers["Authorization"], fields["model"], fields["ocr"]) == ("Bearer up_key", b"document-parse", b"force")
    assert Image.open(io.BytesIO(fields["document"])).size == (1190, 1684)


def test_clova_words_are_laid_out_in_the_rulings_of_the_picture(service, photo):
    words = [word("보험금을", 100, 300, False), word("드립니다.", 190, 300)]
    words += [
        word("병명", 110, 415, False),
        word("분류번호", 410, 415),
        word("가상암", 110, 465, False),
        word("C15", 410, 465),
    ]
    service.answers += [(400, {"code": "0025"}), (200, {"images": [{"inferResult": "SUCCESS", "fields": words}]})]
    [page] = read_file(photo, ocr=engine_from_environment(service.settings["clova"])).pages
    assert (texts(page), grid_of(page)) == (["보험금을 드립니다."], [["병명", "분류번호"], ["가상암", "C15"]])
    headers, fields = service.requests[-1]
    message = json.loads(fields["message"])
    assert (headers["X-OCR-SECRET"], message["version"], message["images"][0]["format"]) == ("secret", "V2", "png")


@pytest.mark.parametrize(
    ("name", "status", "answer", "code", "attempts"),
    [
        ("upstage", 401, {"error": {}}, "ocr_settings", 1),
        ("upstage", 403, {"error": {}}, "ocr_quota", 1),
        ("upstage", 422, {"error": {}}, "ocr_failed", 1),
        ("upstage", 503, {"error": {}}, "ocr_unavailable", 3),
        ("upstage", 200, ["not", "a", "page"], "ocr_failed", 1),
        ("clova", 401, {"code": "0002"}, "ocr_settings", 1),
        ("clova", 400, {"code": "0023"}, "ocr_quota", 1),
        ("clova", 400, {"code": "0025"}, "ocr_unavailable", 3),
        ("clova", 500, {"code": "0500"}, "ocr_unavailable", 3),
        ("clova", 200, {"images": [{"inferResult": "FAILURE"}]}, "ocr_failed", 1),
    ],
)
def test_a_failing_service_is_reported_and_not_remembered(
    service, photo, tmp_path, name, status, answer, code, attempts
):
    service.answers.append((status, answer))
    engine = engine_from_environment({**service.settings[name], "INSUREGRAPH_OCR_CACHE": str(tmp_path / "kept")})
    with pytest.raises(Refusal) as caught:
        read_file(photo, ocr=engine)
    assert (caught.value.code, len(service.requests)) == (code, attempts)
    assert not (tmp_path / "kept").exists()


def test_only_scanned_pages_are_sent_and_each_only_once(service, printer, tmp_path):
    scan = Image.new("L", (595, 842), 255)
    for y in range(100, 700, 20):
        ImageDraw.Draw(scan).text((50, y), "an invented line of print " * 4)
    printer.text(60, 150, "글자가 있는 쪽입니다.").turn_page().turn_page()
    printer.canvas.drawImage(ImageReader(scan), 0, 0, 595, 842)
    path = printer.text(60, 30, "스캔본").save()
    assert [page.origin for page in read_file(path).pages] == [Origin.TEXT, Origin.TEXT, Origin.UNREAD]

    service.answers.append((200, UPSTAGE_PAGE))
    settings = {**service.settings["upstage"], "INSUREGRAPH_OCR_CACHE": str(tmp_path / "kept")}
    for _ in range(2):
        pages = read_file(path, ocr=engine_from_environment(settings)).pages
        assert [page.text for page in pages] == ["글자가 있는 쪽입니다.", "", WAITING]
    assert len(service.requests) == 1


def test_the_engine_is_chosen_by_the_environment(service):
    both = {**service.settings["upstage"], **service.settings["clova"], "PATH": ""}
    assert engine_from_environment(both).name == "upstage"
    assert engine_from_environment({**both, "INSUREGRAPH_OCR": "clova"}).name == "clova"
    assert engine_from_environment({**both, "INSUREGRAPH_OCR": "off"}) is None
    assert engine_from_environment({"PATH": ""}) is None
    for choice in ("tesseract", "other"):
        with pytest.raises(Refusal, match=r"(?i)tesseract"):
            engine_from_environment({**both, "INSUREGRAPH_OCR": choice})


@pytest.mark.parametrize(
    ("text", "garbage"),
    [
        (WAITING * 3, False),
        ("The company pays the benefit described in this invented policy to its owner. " * 3, False),
        ("40세 1,200,000 35.5% " * 20, False),
        ("".join(chr(0x1400 + 7 * index) for index in range(80)), True),
        ("".join(chr(0xAC01 + 53 * index) for index in range(200)), True),
        ('!"# $%& (#) *+, -!/ ' * 12, True),
    ],
    ids=range(6),
)
def test_a_garbled_text_layer_is_told_from_an_unusual_one(text, garbage):
    assert is_garbage(text, unmapped=0) is garbage


@pytest.mark.parametrize(
    ("korean", "latin", "repaired"),
    [
        ("000 - 014", "COO - C14", "C00 - C14"),
        ("(.64-068", "b4-C68", "C64-C68"),
        ("0474", "D47.4", "D47.4"),
        ("615", "Cl5", "C15"),
        ("분류번호 044(가상의 병)", "ERAS C447 Ef", "분류번호 C44(가상의 병)"),
        ("분류번호 <73(가상의 병)", "HHS C7H7GS", "분류번호 C73(가상의 병)"),
        ("분류번호 044(가상의 병)", "nothing", "분류번호 044(가상의 병)"),
        ("최대 180일, 100%", "A80 B00", "최대 180일, 100%"),
    ],
)
def test_codes_get_their_letter_only_from_a_second_reading(korean, latin, repaired):
    assert repair_codes(korean, latin) == repaired


def test_common_misreadings_are_mended():
    assert repair_words("1.050만원, 1.5만원, 2.125%") == "1,050만원, 1.5만원, 2.125%"
    assert repair_words("제3조 [보혐금의 지급】") == "제3조 【보험금의 지급】"
    assert repair_words("제]항에 따라 최조 1희 받을 ㅜ 있습니다") == "제1항에 따라 최초 1회 받을 수 있습니다"


def test_tesseract_reads_a_skewed_photo_with_its_marks_and_table(tmp_path):
    engine = engine_from_environment({"PATH": os.environ["PATH"]})
    if engine is None:
        pytest.skip("Tesseract with Korean is not installed")
    printer = Printer(tmp_path / "a.pdf", size=(595, 300)).text(
        60, 70, f"① {WAITING}", "② 그 전에는 보장하지 않습니다.", leading=20
    )
    rows = [["대상 질병", "분류번호"], ["가상의 질병", "C15"], ["다른 질병", "D45"]]
    printer.grid([60, 260, 400], [130, 152, 174, 196], rows)
    picture = Image.open(io.BytesIO(render_page(printer.save(), 1, scale=4))).convert("L")
    if picture.crop((240, 240, 1200, 290)).getextrema()[0] > 100:
        pytest.skip("no Korean font is installed to print the photo with")
    picture.rotate(1.5, Image.Resampling.BICUBIC, fillcolor=255).save(tmp_path / "photo.jpg", quality=90)
    [page] = read_file(tmp_path / "photo.jpg", ocr=engine).pages
    first, second = (line.replace(" ", "") for line in texts(page, Role.BODY))
    assert (first[0], second[0]) == ("①", "②")
    assert "암보장개시일은계약일부터90일" in first
    assert [row[1] for row in grid_of(page)] == ["분류번호", "C15", "D45"]
