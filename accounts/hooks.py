"""Where higher apps join an account's life. They register in `AppConfig.ready()`."""

from typing import Any

from accounts.models import User
from common.hooks import Hook

# Each receiver gives its part of the user's export: JSON values under names of its own.
user_data: Hook[[User], dict[str, Any]] = Hook()

# The user's row is about to go, in the transaction that is open. Receivers remove what no cascade reaches.
user_erased: Hook[[User], None] = Hook()

# Consumers may sign up while a receiver says so.
consumers_welcome: Hook[[], bool] = Hook()
