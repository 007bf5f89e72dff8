"""Customers and their reports."""

import os

KAKAO_JAVASCRIPT_KEY = os.environ.get("INSUREGRAPH_KAKAO_JAVASCRIPT_KEY", "")
