from django.urls import path

from reviews.api import views

urlpatterns = [path("answers/<int:pk>/feedback/", views.FeedbackView.as_view(), name="feedback")]
