from django.urls import path

from customers.checkup import views

app_name = "checkup"
urlpatterns = [
    path("", views.home_page, name="home"),
    path("requests/new/", views.publish_page, name="publish"),
    path("requests/<uuid:pk>/", views.request_page, name="request"),
    path("requests/<uuid:pk>/delete/", views.delete_request, name="delete"),
    path("proposals/<uuid:pk>/choose/", views.choose_page, name="choose"),
    path("proposals/<uuid:pk>/withdraw/", views.withdraw_proposal, name="withdraw"),
]
