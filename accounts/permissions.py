"""What each role may open, beyond a planner's pages. Whatever is not opened here stays closed."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model
from django.urls import ResolverMatch

View = TypeVar("View", bound=Callable[..., Any])

_EXPERT_APPS = ("policies", "knowledge", "reviews")
_CONSUMER_NAMESPACES = ("checkup",)

_of_experts: set[str] = set()
_of_reviewers: set[str] = set()


def open_to_experts(*models: type[Model]) -> None:
    _of_experts.update(_permissions(models, ("view", "add", "change", "delete")))


def open_to_reviewers(*models: type[Model]) -> None:
    """The admin of each model must scope its rows to the reviewer's agency."""
    _of_reviewers.update(_permissions(models, ("view", "change")))


def open_to_consumers(view: View) -> View:
    view.open_to_consumers = True  # type: ignore[attr-defined]
    return view


def experts_may(permission: str) -> bool:
    return permission.partition(".")[0] in _EXPERT_APPS or permission in _of_experts


def reviewers_may(permission: str) -> bool:
    return permission in _of_reviewers


def experts_enter(app_label: str) -> bool:
    return app_label in _EXPERT_APPS or any(name.startswith(f"{app_label}.") for name in _of_experts)


def reviewers_enter(app_label: str) -> bool:
    return any(name.startswith(f"{app_label}.") for name in _of_reviewers)


def needs_no_role(view: Callable[..., Any]) -> bool:
    """Public pages, and allauth's, which concern only the user's own sign-in."""
    return not getattr(view, "login_required", True) or view.__module__.startswith("allauth.")


def consumers_may(match: ResolverMatch) -> bool:
    return getattr(match.func, "open_to_consumers", False) or match.namespace in _CONSUMER_NAMESPACES


def _permissions(models: tuple[type[Model], ...], verbs: tuple[str, ...]) -> list[str]:
    return [f"{model._meta.app_label}.{verb}_{model._meta.model_name}" for model in models for verb in verbs]
