from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from answers.demo.catalogue import demo_policies
from answers.demo.typesetting import write_pdf
from knowledge.library.demo import load_demo_library
from policies.ingestion.actions import ingest_paths
from policies.models import Document, Edition


class Command(BaseCommand):
    help = _("가상의 예시 약관을 공용 목록에 넣습니다. 이미 있는 것은 그대로 둡니다.")

    def handle(self, *args: Any, **options: Any) -> None:
        # By name and not by content: a new release of the typesetter must not add the same policies again.
        loaded = set(Document.objects.filter(edition__in=Edition.objects.catalogue()).values_list("name", flat=True))
        missing = [policy for policy in demo_policies() if policy.file_name not in loaded]
        with TemporaryDirectory() as folder:
            paths = [write_pdf(policy, Path(folder) / policy.file_name) for policy in missing]
            files = ingest_paths(paths) if paths else []
        if failures := [f"{file.name}: {file.message}" for file in files if file.turned_away]:
            raise CommandError("\n".join([_("예시 약관을 불러오지 못했습니다."), *failures]))
        load_demo_library()
        self.stdout.write(_("예시 약관 {count}개를 새로 불러왔습니다.").format(count=len(missing)))
