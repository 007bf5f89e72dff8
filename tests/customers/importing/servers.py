"""Local servers that follow the documented contracts of MyData and CODEF. Every insurer and contract is invented."""

import base64
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote_plus, unquote_plus, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

CI = "A" * 86 + "=="


@contextmanager
def serving(service):
    """`service.answer(method, path, headers, query, body)` gives a status, a body and headers, or None to hang up."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            if reply := service.answer(self.command, url.path, self.headers, dict(parse_qsl(url.query)), body):
                status, content, headers = reply
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content.encode())

        do_POST = do_GET

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        service.url = f"http://127.0.0.1:{server.server_port}"
        yield service
        server.shutdown()


def as_json(status, **body):
    return status, json.dumps(body), {"Content-Type": "application/json"}


def failing(code):
    return as_json(int(code[:3]), rsp_code=code, rsp_msg="오류")


def benefit(code, name, thousands, status="0"):
    dates = {"start_date": "20250410", "end_date": "99991231"}
    return {"coverage_code": code, "coverage_name": name, "coverage_amt": thousands, "status": status, **dates}


class MyData:
    def __init__(self):
        self.token, self.refresh_token, self.refreshes, self.revoked = "access-0", "refresh", 0, []
        self.transactions, self.api_types = set(), []
        self.faults = {}  # (resource, policy) to the replies given before the real one
        self.pages = [[("P-1", "새봄 암보험", "true")], [], [("P-2", "튼튼 종신", "true"), ("P-3", "연금", "false")]]
        self.insured = {"P-1": "김*람", "P-2": "김*람"}
        self.benefits = {
            "P-1": [
                benefit("A4200", "암진단비", "30000"),
                benefit("A6200", "", "50", status="4"),
                benefit("A1100", "일반사망", "10000"),
                benefit("A1300", "일반사망", "10000"),
            ],
            "P-2": [],
        }

    def answer(self, method, path, headers, query, body):
        transaction = headers["x-api-tran-id"] or ""
        if not re.fullmatch(r"OPERATOR01M[A-Z\d]{14}", transaction) or transaction in self.transactions:
            return failing("40002")
        self.transactions.add(transaction)
        if path.startswith("/oauth/2.0/"):
            return self.oauth(path.rpartition("/")[2], headers, query | dict(parse_qsl(body)))
        request, resource = json.loads(body) if body else query, path.removeprefix("/v2/insu/insurances").strip("/")
        self.api_types.append(headers["x-api-type"])
        if waiting := self.faults.get((resource, request.get("insu_num"))):
            return waiting.pop(0)
        if headers["Authorization"] != f"Bearer {self.token}":
            return failing("40101")
        if (method == "GET") != (resource == ""):
            return failing("40501")
        if request["org_code"] != "DODAM00001" or ("next_page" in request) == ("search_timestamp" in request):
            return failing("40001")
        return as_json(200, rsp_code="00000", rsp_msg="성공", **self.data(resource, request))

    def oauth(self, action, headers, request):
        if action == "authorize":
            known = headers["x-user-ci"] == CI and re.fullmatch(r"[A-Za-z\d]{1,40}", request["state"])
            self.callback = f"{urlsplit(request['redirect_uri']).path}?state={request['state']}"
            return 302, "", {"Location": f"{self.url}/sign-in" if known else f"{self.callback}&error=unauthorized_user"}
        if request["client_secret"] != "secret":
            return as_json(400, error="invalid_client")
        if action == "revoke":
            self.revoked.append(request["token"])
            return as_json(200, rsp_code="00000")
        if request.get("code") == "granted":
            lasting = {"refresh_token": self.refresh_token, "refresh_token_expires_in": "31536000"}
            return as_json(200, token_type="Bearer", access_token=self.token, expires_in="7776000", **lasting)
        if request.get("refresh_token") != self.refresh_token:
            return as_json(400, error="invalid_grant")
        self.refreshes += 1
        self.token = f"access-{self.refreshes}"
        return as_json(200, token_type="Bearer", access_token=self.token, expires_in="7776000")

    def data(self, resource, request):
        number = request.get("insu_num")
        if resource == "":
            at = int(request.get("next_page", "+0"))
            names = ("insu_num", "prod_name", "is_consent")
            listed = [dict(zip(names, each, strict=True), insu_status="02") for each in self.pages[at]]
            more = {"next_page": f"+{at + 1}"} if at + 1 < len(self.pages) else {}
            return {"insu_cnt": str(len(listed)), "insu_list": listed, "limit": request["limit"], **more}
        if resource == "basic":
            insured = [{"insured_no": "01", "insured_name": self.insured[number], "is_primary": "true"}]
            return {
                "issue_date": "20250410",
                "exp_date": "20850410",
                "face_amt": "50000000.000",
                "insured_list": insured,
            }
        if resource == "payment":
            return {"pay_cycle": "3M", "pay_amt": "124500.000", "pay_end_date": "20450410"}
        if resource == "coverages":
            return {"coverage_list": self.benefits[number]}
        rider = {"contract_name": "뇌출혈진단특약", "contract_status": "02", "contract_face_amt": "20000000"}
        return {"contract_list": [rider]}


def covering(name, amount, status="정상", **more):
    return {"resCoverageName": name, "resCoverageAmount": amount, "resCoverageStatus": status, **more}


class Codef:
    KEY = rsa.generate_private_key(65537, 2048)
    PUBLIC_KEY = base64.b64encode(
        KEY.public_key().public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    ).decode()
    PICTURE = "data:image/png;base64,iVBORw0K+Go="

    def __init__(self):
        self.tokens, self.stale_tokens, self.last_reply = 0, 0, "contracts"
        policy = {
            "resCompanyNm": "도담화재",
            "resInsuranceName": "새봄 암보험 1+1",
            "resPolicyNumber": "2025****",
            "resPolicyNumberHid": "20250077",
            "resContractStatus": "정상",
        }
        fixed = [
            covering("암진단비", "30000000", resCoverageCode="A4200", resInsuredPerson="김가람"),
            covering("특정암진단비", "5000000", "실효", resCoverageCode="A4299"),
            covering("자녀암진단비", "10000000", resCoverageCode="A4200", resInsuredPerson="김아이"),
        ]
        terms = {"resPremium": "41500", "resPaymentCycle": "매월납", "resPaymentPeriod": "20년"}
        actual = [covering("질병입원의료비", "50000000", resType="실손의료비", commStartDate="20250410")]
        self.data = {
            "resFlatRateContractList": [
                policy | terms | {"commStartDate": "20250410", "commEndDate": "종신", "resCoverageLists": fixed}
            ],
            "resActualLossContractList": [
                policy | {"resCoverageLists": actual},
                policy | {"resPolicyNumberHid": "20250078", "resContractStatus": "해지", "resCoverageLists": actual},
            ],
        }

    def answer(self, method, path, headers, query, body):
        if path == "/oauth/token":
            if headers["Authorization"] != "Basic " + base64.b64encode(b"client:secret").decode():
                return as_json(401, error="unauthorized")
            self.tokens += 1
            return as_json(200, access_token=f"token-{self.tokens}")
        assert (path, body[0]) == ("/v1/kr/insurance/0001/credit4u/contract-info", "%")
        if self.tokens <= self.stale_tokens or headers["Authorization"] != f"Bearer token-{self.tokens}":
            return as_json(401, error="invalid_token")
        request = json.loads(unquote_plus(body))
        if self.KEY.decrypt(base64.b64decode(request["password"]), padding.PKCS1v15()) != b"open sesame!":
            return self.reply("CF-12803", message="아이디 또는 비밀번호 오류입니다.")
        thread = request.get("twoWayInfo") if request.get("is2Way") is True else None
        if thread is None:
            return self.reply(
                "CF-03002", self.thread(1) | {"continue2Way": True, "extraInfo": {"reqSecureNo": self.PICTURE}}
            )
        if thread == self.thread(1) and request["secureNo"] == "4821":
            return self.reply("CF-00000", self.thread(2) | {"continue2Way": True, "extraInfo": {"reqSMSAuthNo": ""}})
        if thread == self.thread(2) and request["smsAuthNo"] == "123456":
            return self.reply("CF-00000", self.data) if self.last_reply == "contracts" else self.last_reply
        return self.reply("CF-12835", message="인증번호가 맞지 않습니다.")

    def thread(self, turn):
        return {"jobIndex": 0, "threadIndex": 0, "jti": "job", "twoWayTimestamp": 1_700_000_000_000 + turn}

    def reply(self, code, data=None, message=""):
        return 200, quote_plus(json.dumps({"result": {"code": code, "message": message}, "data": data or {}})), {}
