"""The console. Platform experts see the shared work; an agency's reviewers see only their agency's."""

from reviews.admin import corrections, queue, ratings, rules, terms

__all__ = ["corrections", "queue", "ratings", "rules", "terms"]
