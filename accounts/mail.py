"""Mail that never stops a page: without a mail server it goes to the log, and a failure is logged."""

import logging
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

logger = logging.getLogger(__name__)


class LogBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for mail in email_messages:
            # Not through the logger, which would mask the address and the link.
            print(f"--- 메일 ({', '.join(mail.to)})\n{mail.subject}\n{mail.body}\n---", flush=True)
        return len(email_messages)


def deliver(mail: EmailMessage) -> bool:
    try:
        mail.send()
    except OSError as error:  # smtplib's errors are among these
        logger.error("Mail was not sent: %r", error)
        return False
    return True


def send(address: str, subject: str, body: str) -> bool:
    return deliver(EmailMessage(f"[InsureGraph] {' '.join(subject.split())}", body, to=[address]))
