import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from insuregraph.home import open_home, secret_key


def test_pages_forbid_inline_code(client, db):
    policy = client.get(reverse("account_login"))["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_static_files_are_served_without_a_login(client):
    assert client.get("/static/insuregraph/base.css").status_code == 200


def test_error_pages_speak_korean(owner_client):
    assert "찾는 페이지가 없습니다" in owner_client.get("/nowhere/").text
    assert "화면이 만료되었습니다" in Client(enforce_csrf_checks=True).post(reverse("account_login")).text
    assert "문제가 생겼습니다" in render_to_string("500.html")


TABS = ["answers:ask", "customers:list", "policies:catalogue", "answers:compare", "library:list"]


@pytest.mark.parametrize(("view", "tab"), [*zip(TABS, TABS, strict=True), ("policies:upload", "policies:catalogue")])
def test_the_current_tab_is_marked(owner_client, view, tab):
    navigation = re.search(r'<nav class="tabbar".*?</nav>', owner_client.get(reverse(view)).text, re.S)[0]
    assert re.findall(r'href="([^"]*)" aria-current', navigation) == [reverse(tab)]


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (0, 2, 4)]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("text", ["ink", "ink-muted", "brand", "success", "warning", "error", "info"])
def test_text_colours_meet_aa_on_every_surface(text):
    tokens = dict(re.findall(r"--([a-z-]+): #(\w{6});", Path(finders.find("insuregraph/base.css")).read_text()))
    surfaces = [colour for name, colour in tokens.items() if name in ("paper", "surface") or name.endswith("-soft")]
    assert min((luminance(surface) + 0.05) / (luminance(tokens[text]) + 0.05) for surface in surfaces) >= 4.5


def test_the_secret_key_is_generated_once_and_kept_private(tmp_path):
    (tmp_path / "other").mkdir()
    assert secret_key(tmp_path) == secret_key(tmp_path) != secret_key(tmp_path / "other")
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("INSUREGRAPH_HOME", str(tmp_path / "file"))
    with pytest.raises(SystemExit, match=r"데이터 폴더 .*file"):
        open_home()
