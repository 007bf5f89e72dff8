from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Q
from django.utils.translation import gettext as _

from common.refusal import Refusal
from policies.ingestion.actions import reread_now
from policies.ingestion.saving import PARSER_VERSION
from policies.management.console import print_outcomes, progress_bar
from policies.models import Document, Edition


class Command(BaseCommand):
    help = (
        "Read editions again from their originals. Without ids: those read by an older parser, "
        "those with unread pages, and those whose analysis did not finish."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ids", nargs="*", type=int, metavar="EDITION_ID")

    def handle(self, *args: Any, **options: Any) -> None:
        old = Document.objects.exclude(parser_version=PARSER_VERSION).values("edition")
        wanted = Q(pk__in=options["ids"]) if options["ids"] else Q(pk__in=old) | Q(complete=False) | Q(analysed=False)
        editions = Edition.objects.filter(wanted).in_bulk()
        if missing := sorted(set(options["ids"]) - set(editions)):
            raise CommandError(_("이런 번호의 약관은 없습니다: {ids}").format(ids=", ".join(map(str, missing))))
        failed = 0
        for edition in editions.values():
            try:
                with progress_bar(options["verbosity"]) as watch:
                    files = reread_now(edition, watch)
            except Refusal as refusal:
                self.stdout.write(f"#{edition.pk} {edition}: {refusal}")
                failed += 1
                continue
            print_outcomes(files, self.stdout, as_json=False)
            failed += any(file.turned_away for file in files)
        if failed:
            raise CommandError(_("약관 {count}건을 다시 읽지 못했습니다.").format(count=failed))
