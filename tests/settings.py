"""Tests run in a data folder of their own, whatever the environment says.

With TEST_DATABASE_URL they run on that PostgreSQL server, in a database that they create and drop.
"""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith(("INSUREGRAPH_", "NEO4J_", "DATABASE_URL", "REDIS_URL"))]:
    del os.environ[_name]
os.environ["INSUREGRAPH_HOME"] = tempfile.mkdtemp(prefix="insuregraph-test-")
atexit.register(shutil.rmtree, os.environ["INSUREGRAPH_HOME"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from insuregraph.settings import *  # noqa: E402, F403
from insuregraph.settings import DATABASES, Q_CLUSTER  # noqa: E402

del os.environ["DATABASE_URL"]  # it names a database that is not the tests' own
DATABASES["default"]["CONN_MAX_AGE"] = 0
GRAPH_MEMORY = "512m"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
Q_CLUSTER["sync"] = True
WHITENOISE_AUTOREFRESH = True  # or every test client scans the static files
