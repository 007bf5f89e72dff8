from django.urls import path

from answers.api import asking, comparing, searching

urlpatterns = [
    path("answers/", asking.AnswersView.as_view(), name="answers"),
    path("answers/batch/", asking.BatchView.as_view(), name="batch"),
    path("answers/<int:pk>/", asking.AnswerView.as_view(), name="answer"),
    path("payout/", asking.PayoutView.as_view(), name="payout"),
    path("search/", searching.SearchView.as_view(), name="search"),
    path("overlap/", comparing.OverlapView.as_view(), name="overlap"),
    path("comparison/", comparing.ComparisonView.as_view(), name="comparison"),
    path("editions/<int:pk>/changes/<int:old>/", comparing.ChangesView.as_view(), name="changes"),
]
