"""Tests run in a data folder of their own, whatever the environment says."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith(("INSUREGRAPH_", "NEO4J_"))]:
    del os.environ[_name]
os.environ["INSUREGRAPH_HOME"] = tempfile.mkdtemp(prefix="insuregraph-test-")
atexit.register(shutil.rmtree, os.environ["INSUREGRAPH_HOME"], ignore_errors=True)

from insuregraph.settings import *  # noqa: E402, F403
from insuregraph.settings import Q_CLUSTER  # noqa: E402

GRAPH_MEMORY = "512m"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
Q_CLUSTER["sync"] = True
WHITENOISE_AUTOREFRESH = True  # or every test client scans the static files
