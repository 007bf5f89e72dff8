"""How often, and for how many days, a benefit is paid."""

import re

from knowledge.extraction.predicates import LATER_TIMES
from knowledge.rules.coverage import Limit, LimitKind

_PATTERNS = {
    LimitKind.ONCE: (
        r"(?:최초(1)회|(?<!연간)(?<!일)(?<!연)(?<!당)(?<!년)(1)회(?:의진단(?:확정)?)?에?한)",
        "최초 1회만 지급",
    ),
    LimitKind.PER_YEAR: (r"(?:연간|매년|연|보험[연년]도마다)(\d+)회", "연간 {}회 한도"),
    LimitKind.DAYS: (
        r"1회(?:의)?입원(?:당|에대[한하])[가-힣]{0,12}\(?(\d+)\)?일(?!을?초과|이상|째|당)|(?<!\d)(?<!\d,)(\d+)일(?:을)?(?:최고)?한도"
        r"|(?:지급일수|입원일수|지급한도)[는은:]?(?:최고|최대)?(\d\d+)일(?!을?초과|이상|째)|(\d\d+)일까지만?(?:지급|보상|보장)",
        "1회 입원당 {}일 한도",
    ),
    LimitKind.UNPAID_DAYS: (
        r"(\d+)일(?:을)?초과(?:하는)?(?:입원|사용일수|1일당|하여입원|,?[1일]일)|(\d+)일째(?:입원일)?로?부터"
        r"|(?:최초|처음|첫|일수에서)(\d+)일간?[을은]?(?:제외|공제)",
        "입원 첫 {}일은 지급하지 않음",
    ),
}
_OF_ONE_CAUSE = re.compile("(?:동일한?|같은|하나의)(?:사고|상해|재해|질병)[^.|]*$")  # once for it, and not once ever


def limits_in(text: str, clause: str) -> list[Limit]:
    found = []
    for kind, (pattern, wording) in _PATTERNS.items():
        match = re.search(pattern, text)
        if match and not (kind is LimitKind.ONCE and _is_paid_again(match)):
            count = int(match[match.lastindex or 1]) - ("째" in match[0])
            each = bool(re.search(r"각각?(?:최초|연간)?$", text[: match.start()]))
            found.append(Limit(kind, count, "각각 " * each + wording.format(count), clause, each))
    return found


def _is_paid_again(once: re.Match[str]) -> bool:
    of_one_cause = "최초" not in once[0] and _OF_ONE_CAUSE.search(once.string[: once.start()])
    return bool(of_one_cause or LATER_TIMES.search(once.string, once.end()))
