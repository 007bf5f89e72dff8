import io
import json
import unicodedata
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from policies import hooks
from policies.models import Document, Edition, Job
from policies.trees import load_tree
from tests.policies.samples import BANK_TERMS, MAIN, OTHER_MAIN, RIDER, binding_titles, leftovers, pdf, zipped


def run(command, *arguments):
    output = io.StringIO()
    call_command(command, *arguments, stdout=output, verbosity=0)
    return output.getvalue().splitlines()


def test_a_folder_is_grouped_into_shared_editions_past_a_refused_file(media, folder_of):
    folder = folder_of(
        {"a.txt": BANK_TERMS, "b.txt": RIDER, "deep/c.pdf": pdf(MAIN), "d.txt": OTHER_MAIN, ".hidden": "x"}
    )

    lines = {line["file"]: line for line in map(json.loads, run("ingest", folder, "--json"))}

    assert {name: line["status"] for name, line in lines.items()} == {
        "a.txt": "refused",
        "b.txt": "done",
        "c.pdf": "done",
        "d.txt": "done",
    }
    assert lines["a.txt"]["code"] == "not_a_policy"
    assert lines["b.txt"]["edition_id"] == lines["c.pdf"]["edition_id"] != lines["d.txt"]["edition_id"]
    assert [lines["c.pdf"][key] for key in ("insurer", "product", "edition")] == [
        "새봄생명",
        "무배당 별빛암보험",
        "2025-04",
    ]
    assert lines["c.pdf"]["quality"]["articles"] == 7
    assert Edition.objects.catalogue().count() == 2
    assert not Job.objects.exists()


def test_each_file_gets_a_line(media, folder_of):
    first, second = run("ingest", folder_of({"a.txt": MAIN, "b.pdf": b""}))

    assert first.startswith("a.txt: 완료")
    assert second.startswith("b.pdf: 받지 않음 [file_empty]")


def test_a_mistyped_path_is_an_error(media, tmp_path):
    with pytest.raises(CommandError, match="없습니다"):
        run("ingest", tmp_path / "nowhere")


@pytest.mark.parametrize("content", [b"", pdf(MAIN)[:2000], pdf(BANK_TERMS), pdf(MAIN, password="1234")], ids=range(4))
def test_a_refused_file_leaves_nothing(ingest, media, content):
    (file,) = ingest({"약관.pdf": content})

    assert (file.state, bool(file.message)) == ("refused", True)
    assert leftovers(media) == []


def test_a_password_is_asked_for_until_it_is_right(ingest):
    answers = iter(["0000", "1234"])

    (file,) = ingest({"약관.pdf": pdf(MAIN, password="1234")}, ask_password=lambda name: next(answers))

    assert file.state == "done"


def test_a_duplicate_is_found_under_each_of_its_names(ingest):
    first = ingest({unicodedata.normalize("NFD", "별빛.txt"): MAIN, "사본.txt": MAIN})
    later = ingest({"또 사본.txt": MAIN})

    assert [file.state for file in first + later] == ["done", "duplicate", "duplicate"]
    document = Document.objects.get()
    assert document.name == "별빛.txt"
    assert all(Document.objects.named(name).get() == document for name in ("별빛.txt", "사본.txt", "또 사본.txt"))


def test_a_name_used_twice_finds_the_later_file(ingest):
    ingest({"약관.txt": MAIN})
    ingest({"약관.txt": OTHER_MAIN})

    assert "달무리" in Document.objects.named("약관.txt")[0].edition.name


def test_a_rider_given_with_its_known_main_contract_joins_that_edition(ingest):
    ingest({"main.txt": MAIN})

    files = ingest({"main.txt": MAIN, "rider.txt": RIDER})

    assert [file.state for file in files] == ["duplicate", "done"]
    assert len(binding_titles(Edition.objects.get())) == 2


def test_a_zip_is_its_files_and_one_bad_member_spoils_only_itself(ingest):
    members = {"특약/약관.txt": RIDER, "주계약/약관.txt": MAIN, "빈.pdf": b"", "속.zip": zipped({"a.txt": MAIN})}

    files = ingest({"묶음.zip": zipped(members)})

    assert sorted(file.code for file in files) == ["", "", "file_empty", "zip_nested"]
    assert Document.objects.named("묶음.zip").count() == Edition.objects.get().documents.count() == 2


def test_the_saved_tree_loads_as_it_was_built(ingest):
    built = []
    hooks.tree_saved.register(lambda edition, tree, announce: built.append(tree))

    ingest({"main.pdf": pdf(MAIN), "rider.txt": RIDER})

    loaded = load_tree(Edition.objects.get())
    assert built[0].references
    assert built[0].incorporations
    assert set(loaded.references) == set(built[0].references)
    assert replace(loaded, references=()) == replace(built[0], references=())


def test_reread_takes_editions_of_an_older_parser_and_keeps_their_files_and_names(ingest):
    ingest({"main.txt": MAIN, "other.txt": OTHER_MAIN})
    document = Document.objects.get(name="main.txt")
    Document.objects.filter(pk=document.pk).update(parser_version="0.0")
    document.pages.update(text="")
    Edition.objects.filter(pk=document.edition_id).update(name="고친 이름")

    (line,) = run("reread")

    assert "고친 이름" in line
    assert "제2조" in document.pages.get(number=2).text
    assert run("reread") == []


def test_reread_without_ocr_keeps_what_ocr_once_read(ingest):
    document = ingest({"main.pdf": pdf(MAIN, scanned_pages=1)})[0].document
    document.pages.filter(number=4).update(origin="ocr", text="인식한 글")

    with pytest.raises(CommandError):
        run("reread", document.edition_id)

    assert document.pages.get(number=4).text == "인식한 글"
