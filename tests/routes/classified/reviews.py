"""An answer, and what a planner says about it."""

from reviews.actions import flag
from reviews.ratings import rate
from tests.routes.kinds import AGENCY_ONLY, OWNER_ONLY, Private, SignedIn


def samples(world):
    world.review = flag(world.owner, world.question, f"{AGENCY_ONLY} 금액이 이상합니다")
    rate(world.owner, 9, OWNER_ONLY)


ROUTES = {
    "answers:answer": Private(lambda w: [w.question.pk]),
    "reviews:flag": Private(lambda w: [w.question.pk], data=lambda w: {"reason": "다시 봐 주세요"}),
    "reviews:rate": SignedIn(data=lambda w: {"score": "8"}),
    "reviews:outdated": SignedIn(),
}
