from django.http import HttpRequest

from common.text import printable

LONGEST_SEARCH = 100


def searched_for(request: HttpRequest) -> str:
    """What was typed into a page's search box."""
    return " ".join(printable(request.GET.get("q", "")[:LONGEST_SEARCH]).split())
