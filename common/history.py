"""History with undo in the admin, for any model with `history = HistoricalRecords()`."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

PER_PAGE = 30
ADDED, DELETED = "+", "-"


class UndoAdmin(admin.ModelAdmin[Any]):
    """Undoing goes through `save_model` and `delete_model`, so whatever follows an edit also follows its undoing."""

    change_list_template = "admin/history/change_list.html"

    def get_urls(self) -> list[URLPattern]:
        name, guarded = f"{self.opts.app_label}_{self.opts.model_name}", self.admin_site.admin_view
        return [
            path("changes/", guarded(self.history_view), name=f"{name}_changes"),
            path("changes/<int:entry_id>/undo/", guarded(require_POST(self.undo_view)), name=f"{name}_undo"),
            *super().get_urls(),
        ]

    def history_for(self, request: HttpRequest) -> QuerySet[Any]:
        """Narrow it wherever `get_queryset` is narrowed."""
        entries: QuerySet[Any] = self.model.history.order_by("-history_id")
        return entries

    def describe_state(self, entry: Any) -> dict[str, str]:
        """What the history compares, by label."""
        shown = [field for field in self.opts.fields if field.editable and not (field.primary_key or field.is_relation)]
        return {str(field.verbose_name): _written(field, getattr(entry, field.attname)) for field in shown}

    def history_view(self, request: HttpRequest, object_id: str = "", extra_context: Any = None) -> HttpResponse:
        """Of one row, or of all rows, which is where a deleted one is found."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        entries = self.history_for(request)
        if object_id:
            if (row := self.get_object(request, object_id)) is None:
                raise Http404
            entries = entries.filter(id=row.pk)
        page = Paginator(entries.select_related("history_user"), PER_PAGE).get_page(request.GET.get("page"))
        before = self._states_before(list(page))
        rows = []
        for entry in page:
            old = self.describe_state(before[entry.history_id]) if entry.history_id in before else {}
            new = self.describe_state(entry)
            old, new = (new, {}) if entry.history_type == DELETED else (old, new)
            changes = [(label, old.get(label, ""), new.get(label, "")) for label in old | new]
            name = str(self.model(**{field.attname: getattr(entry, field.attname) for field in self.opts.fields}))
            rows.append((entry, name, [change for change in changes if change[1] != change[2]]))
        context = {
            **self.admin_site.each_context(request),
            "title": _("{name} 변경 이력").format(name=self.opts.verbose_name),
            "opts": self.opts,
            "page": page,
            "rows": rows,
            "may_undo": self.has_change_permission(request),
        }
        return render(request, "admin/history/changes.html", context)

    def _states_before(self, entries: list[Any]) -> dict[int, Any]:
        if not entries:
            return {}
        related = self.model.history.filter(id__in={entry.id for entry in entries}).order_by()
        earlier = related.filter(history_id__lt=entries[-1].history_id).values("id").annotate(last=Max("history_id"))
        latest = {entry.id: entry for entry in related.filter(history_id__in=earlier.values("last"))}
        before = {}
        for entry in reversed(entries):
            if entry.id in latest:
                before[entry.history_id] = latest[entry.id]
            latest[entry.id] = entry
        return before

    def undo_view(self, request: HttpRequest, entry_id: int) -> HttpResponse:
        """Puts the row back as it was just before that change."""
        entry = get_object_or_404(self.history_for(request), history_id=entry_id)
        if not self.has_change_permission(request, entry.instance):
            raise PermissionDenied
        try:
            with transaction.atomic():
                self._undo(request, entry)
        except ValidationError as error:
            messages.error(request, _("되돌리지 못했습니다: {why}").format(why=" ".join(error.messages)))
        except IntegrityError:
            messages.error(request, _("되돌리지 못했습니다: 같은 항목이 이미 있습니다."))
        else:
            messages.success(request, _("그 변경 이전으로 되돌렸습니다."))
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changes")

    def _undo(self, request: HttpRequest, entry: Any) -> None:
        current = self.model._default_manager.filter(pk=entry.id).first()
        if entry.history_type == ADDED:
            if current is not None:
                self.delete_model(request, current)
            return
        wanted = entry if entry.history_type == DELETED else self._states_before([entry]).get(entry.history_id)
        if wanted is None:
            raise ValidationError(_("그 이전의 기록이 없습니다."))
        row = wanted.instance
        row._state.adding = current is None
        row.validate_unique()
        self.save_model(request, row, None, current is not None)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change and not obj.history.exists():  # it was seeded or imported in bulk
            self.model.history.bulk_history_create(self.model._default_manager.filter(pk=obj.pk))
        obj._history_user = request.user
        super().save_model(request, obj, form, change)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        obj._history_user = request.user
        super().delete_model(request, obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)


def _written(field: Any, value: Any) -> str:
    if isinstance(value, bool):
        return _("예") if value else _("아니요")
    return "" if value is None else str(dict(field.flatchoices).get(value, value) if field.choices else value)
