"""Text that gives orders to a model. It is kept out of prompts; the checks on replies do not rely on that."""

import re

_ORDERS = re.compile(
    r"(?:지시|명령|지침|규칙|프롬프트)[가-힣]{0,6}(?:무시|잊)|시스템(?:프롬프트|메시지)|언어모델|챗봇|어시스턴트"
    r"|(?:답|답변|대답|응답|출력|말)(?:하라|해라|하시오|하십시오|할것(?![을이]))|라고(?:답|답변|대답|응답|출력)"
    r"|ignore(?:all|any|the)?(?:previous|prior|above)|systemprompt|disregard",
    re.IGNORECASE,
)


def addresses_a_model(text: str) -> bool:
    return _ORDERS.search("".join(text.split())) is not None
