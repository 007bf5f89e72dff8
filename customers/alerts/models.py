from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import User
from policies.models import Edition, Product


class WatchQuerySet(models.QuerySet["Watch"]):
    def visible_to(self, user: User) -> "WatchQuerySet":
        return self.filter(user=user)


class Watch(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    product = models.ForeignKey(Product, models.CASCADE, related_name="watches")
    name = models.CharField(max_length=420)  # as the user saw it; other editions of the product may be private
    created_at = models.DateTimeField(auto_now_add=True)

    objects = WatchQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["user", "product"], name="watches_once")]

    def __str__(self) -> str:
        return self.name


class Arrival(models.Model):
    """An edition that has yet to be announced."""

    edition = models.OneToOneField(Edition, models.CASCADE, related_name="+")
    noted_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return str(self.edition)


class AlertQuerySet(models.QuerySet["Alert"]):
    def visible_to(self, user: User) -> "AlertQuerySet":
        editions = Edition.objects.visible_to(user)
        return self.filter(user=user, edition__in=editions, earlier__in=editions)


class Alert(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="+")
    earlier = models.ForeignKey(Edition, models.CASCADE, related_name="+")
    changes = models.JSONField(default=list)  # the first few, each a `RuleChange`
    change_count = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    objects = AlertQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["user", "edition"], name="alerted_once")]

    def __str__(self) -> str:
        return str(self.edition)

    def get_absolute_url(self) -> str:
        return reverse("alerts:alert", args=[self.pk])
