"""Every environment variable read in this package is listed in docs/configuration.md."""

import django_stubs_ext

from insuregraph.settings.accounts import *  # noqa: F403
from insuregraph.settings.api import *  # noqa: F403
from insuregraph.settings.billing import *  # noqa: F403
from insuregraph.settings.conversations import *  # noqa: F403
from insuregraph.settings.customers import *  # noqa: F403
from insuregraph.settings.importing import *  # noqa: F403
from insuregraph.settings.infrastructure import *  # noqa: F403
from insuregraph.settings.llm import *  # noqa: F403
from insuregraph.settings.site import *  # noqa: F403

django_stubs_ext.monkeypatch()  # lets annotations such as ModelAdmin[User] run
