from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django_q.models import Schedule

from accounts import schedules, upkeep
from accounts.models import Notification
from accounts.notifications import notify, send_due_mail
from tests.demo_editions import queries_for


def test_mail_has_the_title_and_link_but_not_the_body(member, mailoutbox, settings, django_capture_on_commit_callbacks):
    settings.PUBLIC_URL = "https://insure.example.com"
    with django_capture_on_commit_callbacks(execute=True):
        notify([member, member], "검토가\n끝났습니다", "/answers/7/", "갑상선암 진단")
    send_due_mail()
    (mail,) = mailoutbox
    assert mail.subject == "[InsureGraph] 검토가 끝났습니다"
    assert "https://insure.example.com/answers/7/" in mail.body
    assert "갑상선암" not in mail.body


def test_mail_can_be_switched_off(owner_client, member, mailoutbox):
    owner_client.force_login(member)
    owner_client.post(reverse("accounts:profile"), {"name": "김가람"})
    member.refresh_from_db()
    notify([member], "제목", "/")
    send_due_mail()
    assert (mailoutbox, member.notifications.count()) == ([], 1)


def test_mail_that_was_not_taken_is_sent_later(member, mailoutbox, monkeypatch):
    notify([member], "제목", "/")
    with monkeypatch.context() as down:
        down.setattr("accounts.mail.deliver", lambda mail: False)
        send_due_mail()
    send_due_mail()
    assert len(mailoutbox) == 1


def test_a_notification_is_new_until_it_has_been_shown(owner_client, owner):
    url = reverse("accounts:notifications")
    notify([owner], "<b>제목</b>", "/")
    page = owner_client.get(url).text
    assert "새 알림" in page
    assert "&lt;b&gt;제목" in page
    assert "새 알림" not in owner_client.get(url).text
    few = queries_for(owner_client, url)
    Notification.objects.bulk_create(Notification(user=owner, title="읽음", read=True) for _ in range(40))
    assert queries_for(owner_client, url) == few


def test_old_notifications_are_dropped(owner):
    notify([owner], "오래됨", "/")
    Notification.objects.update(created_at=timezone.now() - timedelta(days=181))
    notify([owner], "새것", "/")
    upkeep.drop_expired()
    assert Notification.objects.get().title == "새것"


def test_a_schedule_is_stored_once(db):
    schedules.store_schedules()
    assert Schedule.objects.get(func="accounts.upkeep.drop_expired").minutes == 24 * 60
