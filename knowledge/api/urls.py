from django.urls import path

from knowledge.api import views

urlpatterns = [
    path("editions/<int:pk>/coverages/", views.CoveragesView.as_view(), name="coverages"),
    path("editions/<int:pk>/coverage/", views.CoverageView.as_view(), name="coverage"),
    path("editions/<int:pk>/paths/", views.PathsView.as_view(), name="paths"),
]
