"""A local stand-in for the Toss Payments billing API, with faults on demand. It needs neither Django nor pytest.

    with TossServer() as toss:
        subprocess.Popen(command, env=os.environ | toss.environment)
        toss.inject("charge", "drop_after", "REJECT_CARD_PAYMENT")  # what the next two charges meet
        toss.inject("charge", kill_the_worker)  # called once the charge is made, before it is answered
        toss.charges()  # {order id: (won charged, won refunded)}

The steps are issue, charge, find, cancel and delete. A fault is one of FAULTS, an error code, or a function.
"""

import base64
import json
import re
import secrets
import threading
from collections import defaultdict, deque
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from tests.local_server import LocalServer, QuietHandler

FAULTS = {
    "drop_before": "the connection closes and nothing is done",
    "drop_after": "it is done, and the connection closes",
    "hang_after": "it is done, and no answer comes until the client gives up",
    "garbage_after": "it is done, and the answer is cut short",
    "gateway_before": "a proxy's 502 page, and nothing is done",
    "error_before": "Toss's own 500, and nothing is done",
    "error_after": "it is done, but the answer is Toss's own 500",
    "error_late": "Toss's own 500, and it is done at `catch_up()`",
    "hang_late": "no answer, and it is done at `catch_up()`; a repeat meanwhile gets 409",
}
_ROUTES = [
    ("issue", "POST /v1/billing/authorizations/issue()"),
    ("charge", "POST /v1/billing/([^/]+)"),
    ("delete", "DELETE /v1/billing/([^/]+)"),
    ("find", "GET /v1/payments/orders/([^/]+)"),
    ("cancel", "POST /v1/payments/([^/]+)/cancel"),
]
_SDK = """window.TossPayments = (clientKey) => ({payment: ({customerKey}) => ({requestBillingAuth: async (request) => {
  location.href = "%s/window?" + new URLSearchParams({...request, clientKey, customerKey});
}})});"""


def _error(status, code):
    return status, {"code": code, "message": f"시험 서버가 거절했습니다. ({code})"}


_FAILURE = _error(500, "FAILED_INTERNAL_SYSTEM_PROCESSING")
_PROCESSING = _error(409, "IDEMPOTENT_REQUEST_PROCESSING")


class TossServer:
    client_key, secret_key = "test_ck_fictional", "test_sk_fictional"

    def __init__(self):
        self.payments = {}  # by order id
        self.billing_keys = {}  # to their customer keys
        self.requests = []  # their steps
        self._auth_keys, self._answers, self._late = {}, {}, []
        self._faults = defaultdict(deque)
        self._lock = threading.RLock()
        self._http = LocalServer(_Handler)
        self._http.toss = self
        self.url = self._http.url

    def __enter__(self):
        self._http.__enter__()
        return self

    def __exit__(self, *exception):
        self._http.__exit__()

    @property
    def settings(self):
        return {
            "TOSS_CLIENT_KEY": self.client_key,
            "TOSS_SECRET_KEY": self.secret_key,
            "TOSS_API_URL": self.url,
            "TOSS_SDK_URL": f"{self.url}/v2/standard",
        }

    @property
    def environment(self):
        return {f"INSUREGRAPH_{name}": value for name, value in self.settings.items()}

    def authorize(self, customer_key):
        """What the card window does: gives the authKey that the success URL carries."""
        auth_key = secrets.token_urlsafe()
        self._auth_keys[auth_key] = str(customer_key)
        return auth_key

    def inject(self, step, *faults):
        self._faults[step].extend(faults)

    def catch_up(self):
        """Finish what the late faults put off."""
        with self._lock:
            while self._late:
                self._late.pop(0)()

    def heal(self):
        self._faults.clear()
        self.catch_up()

    def charges(self):
        return {
            order: (each["totalAmount"], each["totalAmount"] - each["balanceAmount"])
            for order, each in self.payments.items()
            if each["status"] != "ABORTED"
        }

    def answer(self, step, subject, body, once):
        """The answer, and the fault that its delivery meets. `once` is the Idempotency-Key with its URL."""
        with self._lock:
            self.requests.append(step)
            fault = self._faults[step].popleft() if self._faults[step] else None
            if fault in ("drop_before", "gateway_before"):
                return None, fault
            if once and once in self._answers:
                return self._answers[once], fault
            self._answers[once] = self._first_answer(lambda: getattr(self, f"_{step}")(subject, body), fault, once)
            if step == "charge" and isinstance(fault, str) and fault.startswith("REJECT"):
                self._record(body, "ABORTED", failure=self._answers[once][1])
            return self._answers[once], fault

    def _first_answer(self, act, fault, once):
        if isinstance(fault, str) and fault not in FAULTS:
            return _error(403 if fault.startswith("REJECT") else 400, fault)
        if fault == "hang_late":
            self._late.append(lambda: self._answers.update({once: act()}))
            return _PROCESSING
        if fault == "error_late":
            self._late.append(act)
        if fault == "error_after":
            act()
        return _FAILURE if str(fault).startswith("error") else act()

    def _issue(self, _, body):
        customer = self._auth_keys.pop(body.get("authKey"), None)
        if customer is None or customer != body.get("customerKey"):
            return _error(400, "INVALID_REQUEST")
        key = base64.urlsafe_b64encode(secrets.token_bytes(32)).decode()
        self.billing_keys[key] = customer
        card = {"issuerCode": "61", "number": "43301234****123*", "cardType": "신용", "ownerType": "개인"}
        return 200, {"billingKey": key, "customerKey": customer, "mId": "fictional", "method": "카드", "card": card}

    def _charge(self, billing_key, body):
        if billing_key not in self.billing_keys:
            return _error(400, "INVALID_BILL_KEY_REQUEST")
        if self.billing_keys[billing_key] != body.get("customerKey"):
            return _error(400, "NOT_MATCHES_CUSTOMER_KEY")
        named = re.fullmatch(r"[A-Za-z0-9_-]{6,64}", body.get("orderId", "")) and 0 < len(body["orderName"]) <= 100
        if not named or type(body.get("amount")) is not int or body["amount"] <= 0:
            return _error(400, "INVALID_REQUEST")
        if body["orderId"] in self.payments:
            return _error(400, "DUPLICATED_ORDER_ID")
        receipt = {"url": f"{self.url}/receipts/{body['orderId']}"}
        return 200, self._record(body, "DONE", approvedAt=datetime.now(UTC).isoformat(), receipt=receipt)

    def _record(self, body, status, **more):
        self.payments[body["orderId"]] = {
            "paymentKey": secrets.token_urlsafe(),
            "orderId": body["orderId"],
            "status": status,
            "totalAmount": body["amount"],
            "balanceAmount": body["amount"],
            **dict.fromkeys(["approvedAt", "receipt", "cancels", "failure"]),
            **more,
        }
        return dict(self.payments[body["orderId"]])

    def _find(self, order_id, _):
        return (200, dict(self.payments[order_id])) if order_id in self.payments else _error(404, "NOT_FOUND_PAYMENT")

    def _cancel(self, payment_key, body):
        payment = next((each for each in self.payments.values() if each["paymentKey"] == payment_key), None)
        if payment is None:
            return _error(404, "NOT_FOUND_PAYMENT")
        won = body.get("cancelAmount", payment["balanceAmount"])
        if not 0 < len(body.get("cancelReason", "")) <= 200:
            return _error(400, "INVALID_REQUEST")
        if not 0 < won <= payment["balanceAmount"]:
            return _error(403, "NOT_CANCELABLE_AMOUNT")
        payment["balanceAmount"] -= won
        payment["status"] = "PARTIAL_CANCELED" if payment["balanceAmount"] else "CANCELED"
        payment["cancels"] = [*(payment["cancels"] or []), {"cancelAmount": won, "cancelReason": body["cancelReason"]}]
        return 200, dict(payment)

    def _delete(self, billing_key, _):
        return (200, b"") if self.billing_keys.pop(billing_key, None) else _error(400, "ALREADY_REMOVED_BILLING_KEY")


class _Handler(QuietHandler):
    def serve(self):
        toss, url = self.server.toss, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        if url.path == "/v2/standard":
            return self.send(200, (_SDK % toss.url).encode(), {"Content-Type": "text/javascript"})
        if url.path == "/window":
            asked = dict(parse_qsl(url.query))
            assert (asked["clientKey"], asked["method"]) == (toss.client_key, "CARD")
            back = urlencode({"customerKey": asked["customerKey"], "authKey": toss.authorize(asked["customerKey"])})
            return self.send(302, b"", {"Location": f"{asked['successUrl']}?{back}"})
        if self.headers["Authorization"] != "Basic " + base64.b64encode(f"{toss.secret_key}:".encode()).decode():
            return self.send(*_error(401, "UNAUTHORIZED_KEY"))
        for step, pattern in _ROUTES:
            if found := re.fullmatch(pattern, f"{self.command} {url.path}"):
                key = self.headers["Idempotency-Key"]
                return self.deliver(*toss.answer(step, unquote(found[1]), body, key and (key, url.path)))
        return self.send(*_error(404, "NOT_FOUND"))

    do_GET = do_POST = do_DELETE = serve

    def deliver(self, answer, fault):
        if callable(fault):
            fault()
        if fault in ("hang_after", "hang_late"):
            with suppress(OSError):
                self.rfile.read(1)  # returns when the client hangs up
        elif fault == "gateway_before":
            self.send(502, b"<h1>Bad Gateway</h1>", {"Content-Type": "text/html"})
        elif fault == "garbage_after":
            self.send(200, b'{"paymentKey": "')
        elif fault not in ("drop_before", "drop_after"):
            self.send(*answer)

    def send(self, status, body, headers=None):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        with suppress(OSError):  # the client may have been killed
            self.send_response(status)
            for name, value in {
                "Content-Type": "application/json",
                "Content-Length": len(content),
                **(headers or {}),
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)
