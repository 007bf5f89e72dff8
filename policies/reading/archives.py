"""A ZIP of an edition's files."""

import lzma
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from common.refusal import Refusal
from policies.reading.limits import check_size

MAX_MEMBERS = 1000
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LITTER = {"thumbs.db", "desktop.ini"}
_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]')
_LONGEST_STEM = 230  # bytes; file systems allow 255


@contextmanager
def open_archive(path: Path) -> Iterator[zipfile.ZipFile]:
    """Checked against the limits. `zipfile` never yields more of a member than its declared size."""
    try:
        with zipfile.ZipFile(path) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), "압축을 푼")
            if any(member.flag_bits & _ENCRYPTED for member in archive.infolist()):
                raise Refusal("zip_password", "비밀번호가 걸린 압축 파일입니다. 비밀번호 없이 다시 압축해 주세요.")
            yield archive
    except NotImplementedError as error:
        raise Refusal("zip_damaged", "지원하지 않는 압축 방식입니다. 일반 ZIP으로 다시 압축해 주세요.") from error
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeDecodeError) as error:
        raise Refusal("zip_damaged", "압축 파일이 손상되었거나 중간에 잘렸습니다. 다시 만들어 올려 주세요.") from error


def unpack(path: Path, into: Path) -> list[Path]:
    """Writes the files straight into one folder, under their own names, and returns them in name order."""
    with open_archive(path) as archive:
        named = [(_name(member), member) for member in archive.infolist() if not member.is_dir()]
        named = sorted((pair for pair in named if not _is_litter(pair[0])), key=lambda pair: _natural(pair[0]))
        if not named:
            raise Refusal("zip_empty", "압축 파일 안에 파일이 없습니다.")
        if len(named) > MAX_MEMBERS:
            raise Refusal("too_many_files", f"압축 파일 안의 파일이 한도인 {MAX_MEMBERS:,}개를 넘습니다.")
        into.mkdir(parents=True, exist_ok=True)
        written = []
        for name, member in named:
            written.append(_free_path(into, name))
            with archive.open(member) as source, written[-1].open("xb") as target:
                while chunk := source.read(1 << 20):
                    target.write(chunk)
    return written


def _name(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        # Korean Windows writes CP949 and macOS writes UTF-8, and neither says so.
        for encoding in ("utf-8", "cp949"):
            try:
                name = member.orig_filename.encode("cp437").decode(encoding)
                break
            except UnicodeError:
                continue
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))


def _is_litter(name: PurePosixPath) -> bool:
    return "__MACOSX" in name.parts or name.name[:1] in ("", ".") or name.name.lower() in _LITTER


def _natural(name: PurePosixPath) -> str:
    """Puts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(name))


def _free_path(folder: Path, name: PurePosixPath) -> Path:
    stem = _UNSAFE.sub("_", name.stem).encode()[:_LONGEST_STEM].decode(errors="ignore")
    suffix = _UNSAFE.sub("_", name.suffix)[:5]
    path, copy = folder / f"{stem}{suffix}", 1
    while path.exists():
        copy += 1
        path = folder / f"{stem} ({copy}){suffix}"
    return path
