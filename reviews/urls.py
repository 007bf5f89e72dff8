from django.urls import path

from reviews import views

app_name = "reviews"
urlpatterns = [
    path("answers/<int:pk>/flag/", views.flag_answer, name="flag"),
    path("rating/", views.rate_service, name="rate"),
    path("outdated/", views.outdated_page, name="outdated"),
]
