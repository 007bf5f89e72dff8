"""How much one upload may hold. A ZIP counts as the sum of its contents."""

from common.refusal import Refusal

MAX_BYTES = 200 * 1024 * 1024
MAX_PAGES = 3000


def check_size(size: int, what: str = "파일") -> None:
    if size > MAX_BYTES:
        raise Refusal("file_too_large", f"{what} 크기가 한도인 {MAX_BYTES >> 20}MB를 넘습니다. 나누어 올려 주세요.")


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise Refusal("too_many_pages", f"{pages:,}쪽으로 한도인 {MAX_PAGES:,}쪽을 넘습니다. 나누어 올려 주세요.")
