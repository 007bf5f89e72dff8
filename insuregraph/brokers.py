"""django-q2's two brokers, mended so that a killed worker or a lost server costs no more than a delay."""

import logging
import threading
import time
from datetime import datetime, timedelta
from typing import Any

import redis
from django.db import Error, connection, transaction
from django.utils import timezone
from django_q.brokers.orm import ORM
from django_q.brokers.redis_broker import Redis
from django_q.conf import Conf
from django_q.models import OrmQ

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)


class DatabaseBroker(ORM):
    """A fetched task is leased, and the lease renewed for as long as its worker lives, be that hours."""

    def __init__(self, list_key: str | None = None) -> None:
        super().__init__(list_key)
        self._held: set[int] = set()
        self._renewing = False

    def timeout(self, task: OrmQ | None = None) -> datetime:
        return timezone.now() + LEASE

    def dequeue(self) -> list[tuple[int, str]]:
        tasks = super().dequeue() or []
        self._held.update(pk for pk, _payload in tasks)
        if tasks and not self._renewing:
            self._renewing = True
            threading.Thread(target=self._keep_renewing, daemon=True).start()
        return tasks

    def renew(self) -> None:
        for pk in self._held.copy():
            if not OrmQ.objects.filter(pk=pk).update(lock=self.timeout()):
                self._held.discard(pk)

    def _keep_renewing(self) -> None:
        while True:
            time.sleep(LEASE.total_seconds() / 3)
            try:
                self.renew()
            except Error:
                logger.warning("Leases were not renewed", exc_info=True)
            finally:
                connection.close()


class RedisBroker(Redis):
    """A task is sent once its rows are committed. One that is lost is made up for by a periodic job."""

    def enqueue(self, task: str) -> None:
        def send() -> None:
            try:
                self.connection.rpush(self.list_key, task)
            except redis.RedisError:
                logger.exception("A task was not queued")

        transaction.on_commit(send)

    @staticmethod
    def get_connection(list_key: str | None = None) -> Any:
        return redis.from_url(Conf.REDIS, socket_connect_timeout=3, socket_timeout=10)
