"""Where higher apps join an account's life. They register in `AppConfig.ready()`."""

from typing import Any

from accounts.models import Agency, User
from common.hooks import Hook

# Each receiver gives its part of the user's export: JSON values under names of its own.
user_data: Hook[[User], dict[str, Any]] = Hook()

# The user's row is about to go, in the transaction that is open. Receivers remove what no cascade reaches.
user_erased: Hook[[User], None] = Hook()

# The same for an agency whose last member is being erased.
agency_erased: Hook[[Agency], None] = Hook()

# The user no longer belongs to this agency. Receivers take back what was theirs only as its member.
member_left: Hook[[User, Agency], None] = Hook()

# Consumers may sign up while a receiver says so.
consumers_welcome: Hook[[], bool] = Hook()
