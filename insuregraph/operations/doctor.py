"""What is configured, what is missing and what does not work. No secret is ever shown."""

import os
import shutil
from collections.abc import Callable, Iterator
from datetime import timedelta
from enum import StrEnum
from importlib.util import find_spec

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django_q.brokers import get_broker

from common.outages import SPARE_BYTES
from insuregraph.models import Installation
from insuregraph.operations.health import PROBES
from insuregraph.operations.installation import check_key, migrations_pending
from knowledge.graph.connection import cypher, graph_server
from knowledge.search.config import embedding_config, vector_weight
from policies.reading.ocr.engines import engine_from_environment

_QUIET_WORKER = timedelta(minutes=5)


class State(StrEnum):
    WORKING = "정상"
    SET = "설정됨"  # an outside service, which is not called
    MISSING = "없음"
    WARNING = "주의"
    BROKEN = "문제"


Finding = tuple[State, str]


def examine() -> Iterator[tuple[str, State, str]]:
    for subject, check in _CHECKS.items():
        try:
            yield subject, *check()
        except Exception as error:
            yield subject, State.BROKEN, " ".join(str(error).split()) or type(error).__name__
    for subject, configured, variables, without in _services():
        if configured:
            yield subject, State.SET, variables
        else:
            yield subject, State.MISSING, f"{without} ({variables})"


def _home() -> Finding:
    free = shutil.disk_usage(settings.HOME).free
    detail = f"{settings.HOME}, 남은 공간 {free / 1024**3:,.1f} GB"
    if free < SPARE_BYTES:
        return State.BROKEN, f"{detail}. 공간을 늘릴 때까지 파일을 받지 않습니다."
    return State.WARNING if free < 1024**3 else State.WORKING, detail


def _database() -> Finding:
    name = f"{connection.display_name} {'.'.join(map(str, connection.get_database_version()))}"
    if migrations_pending():
        return State.WARNING, f"{name}. 표가 아직 없거나 예전 것입니다. 다음 시작 때 만듭니다."
    return State.WORKING, name


def _secret_key() -> Finding:
    if _installation():
        check_key()
    if os.environ.get("INSUREGRAPH_SECRET_KEY"):
        return State.WORKING, "INSUREGRAPH_SECRET_KEY"
    return State.WORKING, f"{settings.HOME / 'secret_key'}. 잃으면 고객 정보를 읽을 수 없습니다. 백업에 들어갑니다."


def _graph() -> Finding:
    with graph_server():
        ((editions,),) = cypher("MATCH (product:Product) RETURN count(product)")
    return State.WORKING, f"{'Neo4j' if settings.NEO4J_URL else '내장 ArcadeDB'}, 약관 {editions:,}건"


def _storage() -> Finding:
    PROBES["storage"]()
    return State.WORKING, settings.S3_URL or str(settings.MEDIA_ROOT)


def _queue() -> Finding:
    redis = "redis" in settings.Q_CLUSTER
    waiting = get_broker().queue_size() if redis or _installation() else 0
    return State.WORKING, f"{'Redis' if redis else '데이터베이스'}, 기다리는 작업 {waiting:,}건"


def _worker() -> Finding:
    swept_at = (_installation() or Installation()).swept_at
    if swept_at and timezone.now() - swept_at < _QUIET_WORKER:
        return State.WORKING, "최근 5분 안에 정기 작업을 했습니다."
    return State.WARNING, "최근 5분 동안 정기 작업이 없었습니다. 실행 중이 아니거나 긴 작업에 묶여 있습니다."


def _hosts() -> Finding:
    shared = {
        "DATABASE_URL": connection.vendor == "postgresql",
        "NEO4J_URL": settings.NEO4J_URL,
        "INSUREGRAPH_S3_URL": settings.S3_URL,
        "INSUREGRAPH_SECRET_KEY": os.environ.get("INSUREGRAPH_SECRET_KEY"),
    }
    if lacking := [name for name, given in shared.items() if not given]:
        return State.MISSING, f"한 대에서만 실행할 수 있습니다. ({', '.join(lacking)})"
    return State.WORKING, "여러 대에서 실행할 수 있습니다."


def _last_audit() -> Finding:
    state = _installation() or Installation()
    if state.audited_at is None:
        return State.MISSING, "아직 하지 않았습니다. (audit)"
    detail = f"{timezone.localtime(state.audited_at):%Y-%m-%d %H:%M}, 문제 {state.audit_faults:,}건"
    return State.BROKEN if state.audit_faults else State.WORKING, detail


def _ocr() -> Finding:
    if engine := engine_from_environment(os.environ):
        return State.SET, type(engine).__name__
    return State.MISSING, "스캔과 사진을 읽지 못합니다. (Tesseract와 한국어 자료, 또는 INSUREGRAPH_OCR)"


def _embeddings() -> Finding:
    vector_weight()
    if (config := embedding_config()) is None:
        return State.MISSING, "낱말로만 검색합니다. (INSUREGRAPH_EMBEDDING_MODEL)"
    if not (config.base_url or find_spec("onnxruntime")):
        return State.BROKEN, "로컬 모델에는 local-embeddings 추가 패키지가 필요합니다."
    return State.SET, config.model


def _installation() -> Installation | None:
    return None if migrations_pending() else Installation.objects.first()


_CHECKS: dict[str, Callable[[], Finding]] = {
    "데이터 폴더": _home,
    "데이터베이스": _database,
    "비밀 키": _secret_key,
    "그래프": _graph,
    "파일 저장소": _storage,
    "작업 대기열": _queue,
    "작업자": _worker,
    "여러 서버": _hosts,
    "마지막 점검": _last_audit,
    "문자 인식(OCR)": _ocr,
    "임베딩": _embeddings,
}


def _services() -> list[tuple[str, object, str, str]]:
    """The subject, whether it is configured, by what, and what happens without it."""
    card_keys = settings.TOSS_CLIENT_KEY and settings.TOSS_SECRET_KEY
    return [
        ("공개 주소", settings.PUBLIC_URL, "INSUREGRAPH_PUBLIC_URL", "링크가 이 컴퓨터에서만 열립니다."),
        ("메일", settings.MAIL_SERVER, "INSUREGRAPH_MAIL_URL", "메일을 보내지 않고 화면에 출력합니다."),
        ("언어 모델", settings.LLM_ENDPOINTS, "INSUREGRAPH_LLM_*", "규칙만으로 답합니다."),
        ("카드 결제", card_keys, "INSUREGRAPH_TOSS_CLIENT_KEY, _SECRET_KEY", "관리자가 청구서를 기록합니다."),
        ("마이데이터", settings.MYDATA, "INSUREGRAPH_MYDATA_*", "계약을 마이데이터에서 가져오지 못합니다."),
        ("CODEF", settings.CODEF, "INSUREGRAPH_CODEF_*", "계약을 내보험다보여에서 가져오지 못합니다."),
        ("지표", settings.METRICS_TOKEN, "INSUREGRAPH_METRICS_TOKEN", "/metrics가 닫혀 있습니다."),
    ]
