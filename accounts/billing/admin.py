from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.billing import actions, settling, toss
from accounts.billing.models import Invoice, Payment, Refund, State, Subscription
from common.refusal import Refusal


class Ledger:
    """Rows that only Toss's answers change."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


@admin.register(Subscription)
class SubscriptionAdmin(Ledger, admin.ModelAdmin[Subscription]):
    list_display = fields = ("user", "plan", "monthly_won", "renews", "paid_until", "charge_at")
    list_filter = ["renews", "plan"]
    list_select_related = ["user", "plan"]
    search_fields = ["user__username", "user__email", "user__name"]
    actions = ["cancel"]

    @admin.action(description=_("기간이 끝나면 해지"), permissions=["view"])
    def cancel(self, request: HttpRequest, subscriptions: QuerySet[Subscription]) -> None:
        for subscription in subscriptions:
            if subscription.user:
                actions.cancel(subscription.user)
                self.log_change(request, subscription, str(_("해지")))
        self.message_user(request, _("해지했습니다. 결제된 기간까지는 쓸 수 있습니다."))


class RefundForm(forms.Form):
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    won = forms.IntegerField(label=_("환불할 금액(원)"), min_value=1)
    reason = forms.CharField(label=_("사유"), max_length=200, help_text=_("결제사에 전달됩니다."))
    ends_plan = forms.BooleanField(
        label=_("이용을 바로 끝내기"),
        required=False,
        help_text=_("지금 기간의 요금을 모두 환불하면 고르지 않아도 끝납니다."),
    )


class RefundInline(Ledger, admin.TabularInline[Refund, Payment]):
    model = Refund
    fields = ["created_at", "won", "state", "reason", "ends_plan", "message"]


@admin.register(Payment)
class PaymentAdmin(Ledger, admin.ModelAdmin[Payment]):
    list_display = ("created_at", "subscription", "won", "refunded_won", "state", "code", "refund_link")
    fields = [*list_display, "message", "name", "card", "key", "payment_key", "paid_at", "since", "until"]
    list_filter = ["state"]
    list_select_related = ["subscription__user", "subscription__plan"]
    search_fields = ["key", "subscription__user__username", "subscription__user__email", "subscription__user__name"]
    date_hierarchy = "created_at"
    view_on_site = False  # a receipt is its payer's alone
    inlines = [RefundInline]
    actions = ["compare"]

    def get_urls(self) -> list[URLPattern]:
        refund = path("<int:pk>/refund/", self.admin_site.admin_view(self.refund), name="billing_payment_refund")
        return [refund, *super().get_urls()]

    @admin.display(description=_("환불"))
    def refund_link(self, payment: Payment) -> str:
        if payment.state != State.DONE or not payment.balance:
            return "-"
        return format_html(
            '<a href="{}">{}</a>', reverse("admin:billing_payment_refund", args=[payment.pk]), _("환불하기")
        )

    def refund(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not request.user.has_perm("billing.add_refund"):
            raise PermissionDenied
        payment = get_object_or_404(Payment, pk=pk)
        form = RefundForm(request.POST or None, initial={"won": payment.balance})
        if form.is_valid():
            try:
                refund = actions.refund(payment, **form.cleaned_data)
            except Refusal as refusal:
                form.add_error(None, refusal.message)
            else:
                said = f"{_('환불')} {refund}: {refund.get_state_display()}. {refund.message}"
                self.log_change(request, payment, said)
                self.message_user(request, said, messages.SUCCESS if refund.state == State.DONE else messages.WARNING)
                return redirect("admin:billing_payment_change", pk)
        context = {"title": _("환불"), "payment": payment, "form": form}
        return render(request, "billing/admin_refund.html", self.admin_site.each_context(request) | context)

    @admin.action(description=_("Toss의 기록을 다시 읽기"), permissions=["view"])
    def compare(self, request: HttpRequest, payments: QuerySet[Payment]) -> None:
        try:
            for payment in payments:
                settling.reread(payment)
        except toss.TossError as error:
            self.message_user(request, _("결제사가 응답하지 않습니다. (%s)") % error.code, messages.ERROR)
        else:
            self.message_user(request, _("Toss의 기록을 반영했습니다."))


@admin.register(Invoice)
class InvoiceAdmin(admin.ModelAdmin[Invoice]):
    list_display = ["__str__", "user", "agency", "plan", "seats", "won", "first_day", "last_day", "paid_on", "void"]
    list_filter = ["void", ("paid_on", admin.EmptyFieldListFilter), "plan"]
    list_select_related = ["user", "agency", "plan"]
    search_fields = ["user__username", "user__email", "user__name", "agency__name"]
    autocomplete_fields = ["user", "agency"]
    view_on_site = False

    def save_model(self, request: HttpRequest, obj: Invoice, form: Any, change: bool) -> None:
        actions.record_invoice(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # it is voided instead
