"""Faults that are nobody's input and that pass: a full disk, or a server that is down."""

import errno
import shutil
from pathlib import Path

SPARE_BYTES = 64 * 1024**2  # kept free, so that signing in and asking still work when uploads no longer do

_DISK_FULL = "서버의 저장 공간이 부족해 저장하지 못했습니다. 관리자가 공간을 늘린 뒤에 다시 시도해 주세요."
_DATABASE_DOWN = "데이터베이스에 연결할 수 없습니다. 잠시 뒤에 다시 시도해 주세요."
_STORAGE_DOWN = "파일 저장소에 연결할 수 없습니다. 잠시 뒤에 다시 시도해 주세요."


class Outage(Exception):
    """A stable code and a Korean message, as a `Refusal` has; but the same request will work later."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def disk_full() -> Outage:
    return Outage("disk_full", _DISK_FULL)


def check_room(folder: Path, size: int = 0) -> None:
    if shutil.disk_usage(folder).free < size + SPARE_BYTES:
        raise disk_full()


def outage_behind(error: BaseException | None) -> Outage | None:
    """Libraries wrap each other's errors, so the whole chain of causes is looked at."""
    while error is not None:
        if outage := _outage(error):
            return outage
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return None


def raise_if_outage(error: BaseException) -> None:
    if outage := outage_behind(error):
        raise outage


def _outage(error: BaseException) -> Outage | None:
    """Errors are known by their names, so that no driver is imported where it is not used."""
    if isinstance(error, Outage):
        return error
    kinds = {f"{kind.__module__.partition('.')[0]}.{kind.__name__}" for kind in type(error).__mro__}
    sqlite = getattr(error, "sqlite_errorname", "")
    if (
        (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG))
        or sqlite in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
        or "psycopg.DiskFull" in kinds
    ):
        return disk_full()
    # No state at all is a connection that failed; 08 and 57P are one that was lost or shut down.
    if "psycopg.OperationalError" in kinds and (getattr(error, "sqlstate", "") or "08").startswith(("08", "57P")):
        return Outage("database_unavailable", _DATABASE_DOWN)
    unreachable = kinds & {"botocore.ConnectionError", "botocore.HTTPClientError"}
    if unreachable or ("botocore.ClientError" in kinds and _status_of(error) >= 500):
        return Outage("storage_unavailable", _STORAGE_DOWN)
    return None


def _status_of(error: BaseException) -> int:
    return int(getattr(error, "response", {}).get("ResponseMetadata", {}).get("HTTPStatusCode", 0))
