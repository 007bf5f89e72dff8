"""A django-q2 cluster."""

import os
import uuid
from multiprocessing import Event
from multiprocessing.process import BaseProcess

from insuregraph.launcher.children import begin_child


def main() -> None:
    processes = begin_child()
    from django_q.cluster import Sentinel  # needs the apps

    class Cluster(Sentinel):
        def reincarnate(self, process: BaseProcess) -> None:
            """One that was killed may hold the lock of a queue that the others share, so all start afresh."""
            if process.exitcode != 0:
                os._exit(1)
            super().reincarnate(process)

    cluster = Cluster(Event(), Event(), uuid.uuid4(), start=False)
    cluster.pool_size = processes
    cluster.start()


if __name__ == "__main__":
    main()
