"""The one folder that holds all state."""

import os
import secrets
from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parent if (PACKAGE.parent / "manage.py").exists() else None


def open_home() -> Path:
    chosen = os.environ.get("INSUREGRAPH_HOME") or (CHECKOUT or Path.home()) / ".insuregraph"
    home = Path(chosen).expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"데이터 폴더 {home}을(를) 만들 수 없습니다: {error.strerror}") from error
    if not os.access(home, os.W_OK):
        raise SystemExit(f"데이터 폴더 {home}에 쓸 권한이 없습니다.")
    return home


def secret_key(home: Path) -> str:
    path = home / "secret_key"
    with FileLock(home / "secret_key.lock"):
        if not path.exists() or not path.stat().st_size:
            save_secret_key(home, secrets.token_urlsafe(50))
        return path.read_text().strip()


def save_secret_key(home: Path, key: str) -> None:
    partial = home / "secret_key.partial"
    partial.touch(mode=0o600)
    with partial.open("w") as stream:
        print(key, end="", file=stream, flush=True)
        os.fsync(stream.fileno())
    partial.replace(home / "secret_key")


def serving_lock(home: Path) -> AbstractContextManager[object]:
    """Raises `filelock.Timeout` if this folder is being served."""
    return FileLock(home / "serve.lock").acquire(timeout=0)
