"""Insurer templates as experts write them: YAML in a row."""

import yaml
from django.conf import settings
from django.utils.translation import gettext as _

from common.refusal import Refusal
from policies.models import InsurerTemplate
from policies.structure.template import Template


def parse_template(name: str, definition: str) -> Template:
    try:
        data = yaml.safe_load(definition)
    except yaml.YAMLError as error:
        line = error.problem_mark.line + 1 if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark else 1
        raise Refusal("template_invalid", _("{line}번째 줄이 YAML 형식에 맞지 않습니다.").format(line=line)) from error
    return Template.from_dict({**data, "name": name} if isinstance(data, dict) else data)


def write_definition(template: Template) -> str:
    habits = {key: value for key, value in template.to_dict().items() if key != "name"}
    return yaml.safe_dump(habits, allow_unicode=True, sort_keys=False, default_flow_style=None)


def active_templates() -> list[Template]:
    rows = InsurerTemplate.objects.filter(enabled=True) if settings.INSURER_TEMPLATES else []
    return [parse_template(row.name, row.definition) for row in rows]
