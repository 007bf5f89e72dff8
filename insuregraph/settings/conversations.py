"""The router and the reference library."""

import os

ROUTER_PATTERNS = os.environ.get("INSUREGRAPH_ROUTER_PATTERNS", "")  # empty for the file that ships with the product
ARXIV_URL = os.environ.get("INSUREGRAPH_ARXIV_URL") or "https://export.arxiv.org/api/query"
