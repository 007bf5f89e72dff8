"""How the files in `classified/` say who may use each route.

Such a file has `ROUTES`, a dict from route name to one of the classes below, and may have `samples(world)`, which
makes the objects that its routes need and sets them on `world`. `world` starts with the users `owner` (a manager),
`colleague` (a planner of the same agency), `outsider` (another agency's manager) and `consumer`; both agencies have
the Enterprise plan. It also has `edition` (private to the owner's agency), `shared` (an edition of the catalogue) and
`question` (the owner's). Admin routes need no entry, but the samples give their lists something to leak.

Put one of these marks in a sample's name or text, and the walk looks for it in every response to everyone else.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

OWNER_ONLY = "본인만봄"
AGENCY_ONLY = "대리점만봄"
CONSUMER_ONLY = "소비자만봄"

USERS = ("owner", "colleague", "outsider", "consumer")
MAY_READ = {OWNER_ONLY: {"owner"}, AGENCY_ONLY: {"owner", "colleague"}, CONSUMER_ONLY: {"consumer"}}


@dataclass(frozen=True)
class Route:
    """`args` are the URL's, `query` its query string and `data` the body of writes; each is a function of `world`."""

    args: Callable = lambda world: []
    _: KW_ONLY
    query: Callable = lambda world: {}
    data: Callable = lambda world: {}
    allowed: tuple = USERS
    missing: int = 404  # the status for an object that does not exist, and so for one that is somebody else's
    off: bool = False  # nobody gets in, for instance because it needs an outside service's keys


@dataclass(frozen=True, kw_only=True)
class Public(Route):
    """Needs no sign-in. With `reveals`, the URL is itself the key to the marks listed."""

    allowed: tuple = ("anonymous", *USERS)
    reveals: tuple = ()


class SignedIn(Route):
    """Names no object of anyone's: a list, a form, the user's own settings."""


@dataclass(frozen=True, kw_only=True)
class Agency(Route):
    """Names an object that the owner's agency shares."""

    allowed: tuple = ("owner", "colleague")


@dataclass(frozen=True, kw_only=True)
class Private(Route):
    """Names an object of the owner's alone, or of those in `allowed`."""

    allowed: tuple = ("owner",)
