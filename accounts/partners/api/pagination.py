from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request

from common.refusal import Refusal


class Pages(CursorPagination):
    """Cursors over rows, and over lists that the graph gives whole."""

    page_size = 50
    page_size_query_param = "limit"
    page_size_query_description = "Results a page: 50 unless given, at most 200."
    cursor_query_description = "From `next` or `previous`."
    max_page_size = 200

    def cut(
        self, items: QuerySet[Any] | Sequence[Any], request: Request, ordering: str
    ) -> tuple[Sequence[Any], dict[str, str | None]]:
        """One page, and the links to its neighbours."""
        self.ordering = ordering
        try:
            if not isinstance(items, QuerySet):
                return self._cut_list(items, request)
            page = self.paginate_queryset(items, request) or []
        except (NotFound, ValueError, OverflowError, ValidationError) as error:
            message = _("cursor가 올바르지 않습니다. 앞 응답의 next나 previous를 그대로 써 주세요.")
            raise Refusal("invalid_cursor", message) from error
        return page, {"next": self.get_next_link(), "previous": self.get_previous_link()}

    def _cut_list(self, items: Sequence[Any], request: Request) -> tuple[Sequence[Any], dict[str, str | None]]:
        self.base_url = request.build_absolute_uri()
        cursor, size = self.decode_cursor(request), self.get_page_size(request) or self.page_size
        start = max(0, int(cursor.position or 0)) if cursor else 0
        return items[start : start + size], {
            "next": self._link(start + size) if start + size < len(items) else None,
            "previous": self._link(max(0, start - size)) if start else None,
        }

    def _link(self, start: int) -> str:
        return self.encode_cursor(Cursor(offset=0, reverse=False, position=start))
