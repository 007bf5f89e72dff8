from django import template
from django.http import HttpRequest

register = template.Library()

_TAB_OF_VIEW = {
    "answers:compare": "compare",
    "answers:overlap": "compare",
    "answers:timeline": "catalogue",
    "answers:changes": "catalogue",
}
_APPS_OF_TAB = {
    "ask": ("answers", "conversations"),
    "customers": ("customers", "importing", "reports", "scripts", "alerts", "checkup"),
    "catalogue": ("policies", "knowledge"),
    "library": ("library",),
}
_TAB_OF_APP = {app: tab for tab, apps in _APPS_OF_TAB.items() for app in apps}


@register.filter
def current_tab(request: HttpRequest) -> str:
    match = request.resolver_match
    if match is None:
        return ""
    by_view = (tab for prefix, tab in _TAB_OF_VIEW.items() if match.view_name.startswith(prefix))
    return next(by_view, _TAB_OF_APP.get(match.app_name, ""))
