"""Toss Payments. Without both keys there is no card payment, and an administrator records invoices."""

import os

TOSS_CLIENT_KEY = os.environ.get("INSUREGRAPH_TOSS_CLIENT_KEY", "")
TOSS_SECRET_KEY = os.environ.get("INSUREGRAPH_TOSS_SECRET_KEY", "")
TOSS_API_URL = os.environ.get("INSUREGRAPH_TOSS_API_URL", "https://api.tosspayments.com")
TOSS_SDK_URL = os.environ.get("INSUREGRAPH_TOSS_SDK_URL", "https://js.tosspayments.com/v2/standard")
TOSS_SECONDS = 70.0  # a charge may take 60

SELLER = os.environ.get("INSUREGRAPH_SELLER", "")  # printed on receipts and invoices
