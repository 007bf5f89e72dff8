from django.urls import path

from answers.conversations.views import ask_page
from answers.views import answer, comparing, history, overlap, revisions

app_name = "answers"
urlpatterns = [
    path("", ask_page, name="ask"),
    path("answers/", history.history_page, name="history"),
    path("answers/<int:pk>/", answer.answer_page, name="answer"),
    path("compare/", comparing.compare_page, name="compare"),
    path("compare/excel/", comparing.compare_workbook, name="workbook"),
    path("overlap/", overlap.overlap_page, name="overlap"),
    path("policies/<int:pk>/timeline/", revisions.timeline_page, name="timeline"),
    path("policies/<int:pk>/changes/<int:old_pk>/", revisions.changes_page, name="changes"),
]
